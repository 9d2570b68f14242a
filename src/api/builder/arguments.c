/* From what the caller passes to what the IR takes, and back. */
#include "api/builder/state.h"

enum { LONGEST_NAME = 4096 };

void require_pointer(dxilc_builder *b, const void *pointer, const char *what) {
    if (!pointer) MISUSE(b, "%s is NULL", what);
}

void require_list(dxilc_builder *b, const void *items, size_t count, size_t limit, const char *what) {
    if (count > limit) MISUSE(b, "there are more %s than the limit of %u", what, (unsigned)limit);
    if (count && !items) MISUSE(b, "the %s are NULL, but their count is %u", what, (unsigned)count);
}

void require_range(dxilc_builder *b, uint64_t n, uint32_t least, uint32_t most, const char *what) {
    if (n < least || n > most)
        MISUSE(b, "%s must be from %u to %u, not %u", what, least, most, (unsigned)MIN(n, UINT32_MAX));
}

Str copied_name(dxilc_builder *b, const char *name) {
    if (name && strlen(name) > LONGEST_NAME) MISUSE(b, "a name is longer than the limit of %d bytes", LONGEST_NAME);
    return str_copy(b->m->arena, str_from(name ? name : ""));
}

Str required_name(dxilc_builder *b, const char *name, const char *what) {
    if (!name || !*name) MISUSE(b, "%s is missing", what);
    return copied_name(b, name);
}

Str exported_name(dxilc_builder *b, const char *name) {
    Str copy = required_name(b, name, "the name");
    if (str_map_get(&b->exported_names, copy)) MISUSE(b, "the library already exports the name '%s'", name);
    str_map_set(b->m->arena, &b->exported_names, copy, 1);
    return copy;
}

uint32_t open_scope(dxilc_builder *b) {
    VEC_PUSH(b->m->arena, &b->scope_is_open, true);
    return b->scope_is_open.count - 1;
}

uint32_t add_item(dxilc_builder *b, IdKind kind, Item item) {
    item.id = (uint32_t)kind << ID_KIND_SHIFT | b->items.count;
    VEC_PUSH(b->m->arena, &b->items, item);
    return item.id;
}

static const Item *find_item(const dxilc_builder *b, uint32_t id, IdKind kind) {
    bool known = id_kind(id) == kind && id_number(id) < b->items.count && b->items.items[id_number(id)].id == id;
    return known ? &b->items.items[id_number(id)] : NULL;
}

Item item_of(dxilc_builder *b, uint32_t id, IdKind kind, const char *what) {
    static const char kinds[][9] = {
        [ID_VALUE] = "value", [ID_VARIABLE] = "variable", [ID_LABEL] = "label", [ID_RESOURCE] = "resource"};
    const Item *item = find_item(b, id, kind);
    if (!item) MISUSE(b, "%s is not a %s of this builder", what, kinds[kind]);
    if (!b->scope_is_open.items[item->scope])
        MISUSE(b, "%s belongs to a function, construct or branch that has ended", what);
    return *item;
}

bool is_value_of_type(const dxilc_builder *b, dxilc_value id, TypeId type) {
    const Item *item = find_item(b, id, ID_VALUE);
    return item && b->scope_is_open.items[item->scope] && ir_type_of(b->m, item->meaning) == type;
}

bool is_given_as_constant(const dxilc_builder *b, dxilc_value id) {
    return id_kind(id) == ID_LITERAL || b->items.items[id_number(id)].scope == SCOPE_MODULE;
}

static Value literal_as(dxilc_builder *b, uint32_t n, TypeId type, const char *what) {
    if (!type_is_scalar(type)) MISUSE(b, "%s must be %s, not a literal", what, type_text(b, type));
    note_width(b, type_bits(type));
    if (type_is_float(type)) return ir_float(b->m, type, n);
    if (n > low_bits(type_bits(type))) MISUSE(b, "%s is %u, which does not fit in %s", what, n, type_text(b, type));
    return ir_const(b->m, type, n);
}

Value value_of(dxilc_builder *b, dxilc_value id, TypeId type, const char *what) {
    if (id_kind(id) == ID_LITERAL) return literal_as(b, id_number(id), type ? type : TY_I32, what);
    if (id == DXILC_UNDEF) MISUSE(b, "%s cannot be DXILC_UNDEF", what);
    if (id == dxilc_literal(UINT64_MAX)) MISUSE(b, "%s is outside a literal's range: use dxilc_int", what);
    Value v = item_of(b, id, ID_VALUE, what).meaning;
    if (type && ir_type_of(b->m, v) != type)
        MISUSE(b, "%s must be %s, not %s", what, type_text(b, type), type_text(b, ir_type_of(b->m, v)));
    return v;
}

dxilc_value give_value(dxilc_builder *b, Value v) {
    if (ir_type(b->m, ir_type_of(b->m, v))->kind == KIND_VECTOR && ir_inst(b->m, v)->block)
        shader_require(b->shader, 0x69, current_call(b), "a vector value");
    return add_item(b, ID_VALUE, (Item){.meaning = v, .scope = VEC_LAST(&b->constructs).scope});
}

dxilc_value give_constant(dxilc_builder *b, Value v) {
    return add_item(b, ID_VALUE, (Item){.meaning = v, .scope = SCOPE_MODULE});
}

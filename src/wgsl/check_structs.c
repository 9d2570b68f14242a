/* Structures: their members, layout and lookup. */
#include "wgsl/checker.h"

/* Up to this many members are searched in order. */
enum { FEW_MEMBERS = 16 };

/* A symbol's text is where it first appears, so that address stands for it. */
static uint64_t member_key(const Checker *c, uint32_t type_id, const char *name) {
    return (uint64_t)type_id << 32 | (uint32_t)(name - c->syntax.text);
}

static const WgslMember *search(const Checker *c, const WgslType *structure, uint32_t full_count,
                                const WgslSymbol *name) {
    const WgslMember *members = structure->structure->members;
    if (full_count > FEW_MEMBERS) {
        uint32_t number = int_map_get(&c->member_indices, member_key(c, structure->id, name->name.data));
        return number ? &members[number - 1] : NULL;
    }
    for (uint32_t i = 0; i < structure->count; i++)
        if (members[i].name.data == name->name.data) return &members[i];
    return NULL;
}

const WgslMember *find_member(const Checker *c, const WgslType *structure, const WgslSymbol *name) {
    const WgslMember *members = structure->structure->members;
    bool is_predeclared = !members->span.end;
    if (!is_predeclared) return search(c, structure, structure->count, name);
    for (uint32_t i = 0; i < structure->count; i++)
        if (str_equal(members[i].name, name->name)) return &members[i];
    return NULL;
}

static bool check_member_type(Checker *c, const WgslDecl *field, const WgslType *type, bool is_last) {
    Span span = field->type_name->span;
    if (type == WGSL_ERROR) return false;
    if (!(type->flags & WGSL_IS_PLAIN)) return refuse_at(c, span, "a structure cannot hold %s", TYPE_NAME(type));
    if (type->flags & WGSL_IS_OVERRIDE_SIZED) return refuse_at(c, span, "a member cannot be sized by an override");
    if (type->flags & WGSL_IS_RUNTIME_SIZED && (!is_last || type->kind != WGSL_TYPE_ARRAY))
        return refuse_at(c, span, "a runtime-sized array must be the last member of the outermost structure");
    return true;
}

static uint32_t check_alignment(Checker *c, const WgslAttribute *attribute, const WgslType *type) {
    uint32_t align;
    if (!attribute || !check_natural(c, attribute->args[0], 1, "an alignment", &align)) return type->align;
    if (is_power_of_two(align) && align >= type->align) return align;
    refuse_at(c, attribute->args[0]->span, "the alignment of %s must be a power of two, and at least %u",
              TYPE_NAME(type), type->align);
    return type->align;
}

static uint32_t check_size(Checker *c, const WgslAttribute *attribute, const WgslType *type) {
    uint32_t size = type->size;
    if (attribute && type->flags & WGSL_IS_RUNTIME_SIZED && !c->is_wgpu)
        refuse_at(c, attribute->span, "a runtime-sized array cannot have @size");
    else if (attribute)
        check_natural(c, attribute->args[0], type->size, "this member's size", &size);
    return size;
}

static void check_member_name(Checker *c, const WgslType *structure, const WgslDecl *field, uint32_t full_count) {
    const WgslMember *earlier = search(c, structure, full_count, field->symbol);
    if (earlier) {
        refuse_at(c, field->span, "there is already a member '%.*s'", STR_ARG(field->name));
        diag_note(c->job, earlier->span, "it is first declared here");
    } else if (full_count > FEW_MEMBERS) {
        int_map_set(c->arena, &c->member_indices, member_key(c, structure->id, field->name.data), field->index + 1);
    }
}

static bool check_members(Checker *c, const WgslDecl *decl, WgslType *structure, WgslMember *members) {
    bool is_valid = true;
    uint64_t end = 0;
    for (uint32_t i = 0; i < decl->index; i++) {
        const WgslDecl *field = &decl->members[i];
        const WgslType *type = resolve_type(c, field->type_name);
        if (!check_member_type(c, field, type, i + 1 == decl->index)) {
            is_valid = false;
            continue;
        }
        check_member_name(c, structure, field, decl->index);
        WgslMember *member = &members[structure->count];
        *member = (WgslMember){.name = field->name, .span = field->span, .type = type};
        uint32_t size = check_size(c, wgsl_find_attribute(field->attributes, WGSL_AT_SIZE), type);
        uint32_t align = check_alignment(c, wgsl_find_attribute(field->attributes, WGSL_AT_ALIGN), type);
        if (field->attributes) is_valid &= check_member_io(c, field->attributes, type, &member->io);
        end = wgsl_place_member(structure, member, end, size, align);
    }
    if (align_up(end, structure->align) > UINT32_MAX)
        return refuse_at(c, decl->span, "this structure is larger than the limit of 4 GiB");
    return is_valid && check_type_depth(c, decl->span, structure->depth) && check_struct_locations(c, structure);
}

void check_struct(Checker *c, WgslDecl *decl) {
    decl->type = WGSL_ERROR;
    if (!decl->index || decl->index > WGSL_MAX_MEMBERS) {
        refuse_at(c, decl->span, "a structure must have from 1 to %d members", WGSL_MAX_MEMBERS);
        return;
    }
    WgslMember *members = NEW_ARRAY(c->arena, WgslMember, decl->index);
    WgslType empty = wgsl_start_struct(c->arena, decl->name, members);
    WgslType *structure = wgsl_add_type(&c->types, &empty);
    if (check_members(c, decl, structure, members)) decl->type = structure;
}

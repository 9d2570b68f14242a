/* Loads and stores. */
#include "lower/memory.h"
#include "spirv/meeting.h"
#include "spirv/stages.h"

bool spirv_is_touched(const Place *place) {
    for (uint32_t i = 0; i < place->type->strands; i++)
        if (place->root->strands[place->strand + i]) return true;
    return false;
}

/* SPIR-V indexes a constant array by storing it in a variable first. Such a variable becomes the table itself, until
 * another store shows that it is not one. Small ones are left to the optimiser. */
static bool becomes_table(Translator *t, const Place *place, Val val) {
    enum { MOST_COPIED_SCALARS = 16, TRUSTING_ATTEMPTS = 2 };
    Root *root = place->root;
    if (place->type->scalars <= MOST_COPIED_SCALARS || root->kind != ROOT_PRIVATE || place->type != root->type ||
        !root->user || t->lessons->attempt >= TRUSTING_ATTEMPTS ||
        int_map_get(&t->lessons->not_tables, (uintptr_t)root->user) || !val_is_literal(t->l, val) ||
        spirv_is_touched(place))
        return false;
    const Root *table = place_constant(t->l, val.type, val.at).root;
    root->kind = ROOT_CONSTANT;
    root->literals = table->literals;
    root->strands = table->strands;
    root->frozen = true;
    return true;
}

void spirv_store(Translator *t, const Place *place, Val val) {
    const Root *root = place->root;
    if (root->kind == ROOT_CONSTANT) {
        if (val.at != root->literals || place->type != root->type)
            spirv_learn(t->lessons, t->arena, &t->lessons->not_tables, (uintptr_t)root->user);
        return;
    }
    spirv_expect(t, !root->frozen && (root->kind != ROOT_CUSTOM || root->access->store), "writes to read-only memory");
    if (root->kind == ROOT_STORAGE && !spirv_may_write(t, root->buffer.binding)) return;
    if (!becomes_table(t, place, val)) place_store(t->l, place, val);
}

void spirv_store_item(Translator *t, const Item *pointer, const Item *value) {
    spirv_expect_types(t, value->kind != ITEM_TYPE && (pointer->kind == ITEM_HOLDER || pointer->kind == ITEM_PLACE) &&
                              spirv_same_type(pointer->type->element, value->type));
    if (pointer->kind == ITEM_HOLDER)
        spirv_arrive(t, pointer->holder, value);
    else
        spirv_store(t, pointer->place, value->val);
}

void spirv_op_store(Translator *t) {
    const Item *pointer = spirv_item(t, t->in.operands[0]);
    spirv_store_item(t, pointer, spirv_item(t, t->in.operands[1]));
}

static Val load_data(Translator *t, const Place *place) {
    const DataType *type = place->type;
    spirv_expect(t, type->scalars != UINT32_MAX, "reads a whole runtime array");
    if (place->root->kind != ROOT_STORAGE || !spirv_reads_stale(t, place->root->buffer.binding))
        return place_load(t->l, place);
    return spirv_stand_in_value(t, STAND_IN_REHEARSED, type);
}

static Item load_item(Translator *t, const Item *pointer) {
    spirv_expect(t, pointer->kind != ITEM_TYPE && pointer->type->opcode == SpvOpTypePointer, "needs a pointer");
    const SpirvType *type = pointer->type->element;
    if (pointer->kind == ITEM_PLACE) return (Item){ITEM_DATA, type, .val = load_data(t, pointer->place)};
    if (pointer->kind == ITEM_HOLDER) return spirv_meet(t, pointer->holder);
    spirv_expect(t, pointer->kind == ITEM_RESOURCE, "cannot read through this pointer");
    if (pointer->type->storage != SpvStorageClassUniformConstant)
        spirv_unsupported(t, "an array of buffers as a value");
    Item resource = *pointer;
    resource.type = type;
    return resource;
}

void spirv_op_load(Translator *t) {
    Item item = load_item(t, spirv_item(t, t->in.operands[0]));
    spirv_expect_types(t, spirv_same_type(item.type, t->in.type));
    spirv_bind(t, t->in.id, item);
}

void spirv_op_copy_memory(Translator *t) {
    const Item *target = spirv_item(t, t->in.operands[0]);
    Item value = load_item(t, spirv_item(t, t->in.operands[1]));
    spirv_store_item(t, target, &value);
}

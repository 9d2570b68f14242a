/* Access chains, and arithmetic on variable pointers. */
#include "lower/memory.h"
#include "lower/scalar.h"
#include "spirv/translator.h"

bool spirv_differ_only_in_offset(const Place *a, const Place *b) {
    const Root *x = a->root, *y = b->root;
    if (x->kind == ROOT_STORAGE && y->kind == ROOT_STORAGE)
        return x->buffer.binding == y->buffer.binding && x->buffer.index == y->buffer.index &&
               a->type->stride == b->type->stride;
    return x == y && x->kind == ROOT_WORKGROUP && a->strand == b->strand && a->extent == b->extent;
}

Value spirv_pointer_offset(Translator *t, const Place *place) { return sum_value(t->l, place->offset); }

void spirv_set_pointer_offset(Place *place, Value offset) { place->offset = (Sum){offset, 0}; }

/* How far apart the elements lie that a pointer steps over, in the units of its offset. */
static uint32_t element_step(Translator *t, const Item *pointer) {
    const Place *place = pointer->place;
    if (place->root->kind == ROOT_WORKGROUP) return 1;
    if (place->root->kind != ROOT_STORAGE)
        spirv_unsupported(t, "pointer arithmetic outside storage and workgroup memory");
    const Decorations *decorations = pointer->type->decorations;
    spirv_expect(t, decorations && decorations->values[DECOR_ArrayStride], "needs a pointer type with an ArrayStride");
    return decorations->values[DECOR_ArrayStride];
}

static void step_to_neighbour(Translator *t, const Item *pointer, Place *place) {
    Value element = lower_resize(t->l, spirv_scalar(t, 1), TY_I32, true);
    if (ir_is_bits(t->m, element, 0)) return;
    Value distance = int_op(t->b, OP_MUL, element, element_step(t, pointer));
    Value offset = ir_add(t->b, spirv_pointer_offset(t, place), distance);
    if (place->root->kind == ROOT_WORKGROUP && place->root->clamped)
        offset = int_dx(t->b, DX_UMin, offset, MAX(place->extent, 1) - 1);
    spirv_set_pointer_offset(place, offset);
}

static Value index_operand(Translator *t, uint32_t operand) {
    Val index = spirv_operand(t, operand, ITEM_DATA)->val;
    spirv_expect_types(t, index.type->kind == DATA_SCALAR && spirv_is_integer(index.type));
    return index.at[0];
}

static const SpirvType *step_into(Translator *t, Place *place, const SpirvType *type, uint32_t operand) {
    if (type->opcode == SpvOpTypeStruct) {
        uint32_t member = spirv_literal(t, t->in.operands[operand]);
        type = spirv_part_type(t, type, member);
        place_part(t->l, place, member);
        return type;
    }
    type = spirv_part_type(t, type, 0);
    place_element(t->l, place, index_operand(t, operand));
    return type;
}

void spirv_op_access_chain(Translator *t) {
    Item item = *spirv_item(t, t->in.operands[0]);
    spirv_expect_types(t, (item.kind == ITEM_PLACE || item.kind == ITEM_RESOURCE) &&
                              item.type->opcode == SpvOpTypePointer && t->in.type->opcode == SpvOpTypePointer &&
                              t->in.type->storage == item.type->storage);
    const SpirvType *type = item.type->element;
    uint32_t operand = 1 + t->in.detail;
    if (t->in.detail && item.kind == ITEM_RESOURCE) spirv_unsupported(t, "pointer arithmetic on resources");
    for (; item.kind == ITEM_RESOURCE && operand < t->in.count; operand++) {
        type = spirv_part_type(t, type, 0);
        item = spirv_resource_element(t, item, type, index_operand(t, operand));
    }
    if (item.kind == ITEM_PLACE) {
        Place *place = COPY_ARRAY(t->arena, Place, item.place, 1);
        if (t->in.detail) step_to_neighbour(t, &item, place);
        for (; operand < t->in.count; operand++) type = step_into(t, place, type, operand);
        item.place = place;
    }
    spirv_expect_types(t, spirv_same_type(type, t->in.type->element));
    item.type = t->in.type;
    spirv_bind(t, t->in.id, item);
}

/* 0 for pointers into different variables. */
static Value offset_between(Translator *t) {
    const Item *a = spirv_operand(t, 0, ITEM_PLACE), *b = spirv_operand(t, 1, ITEM_PLACE);
    spirv_expect_types(t, spirv_same_type(a->type, b->type));
    if (!spirv_differ_only_in_offset(a->place, b->place)) return 0;
    Value first = spirv_pointer_offset(t, a->place);
    return ir_sub(t->b, first, spirv_pointer_offset(t, b->place));
}

void spirv_op_compare_pointers(Translator *t) {
    Value offset = offset_between(t);
    if (!offset && spirv_operand(t, 0, ITEM_PLACE)->place->root->kind != ROOT_WORKGROUP)
        spirv_unsupported(t, "comparing pointers into different buffers");
    spirv_give_scalar(t, int_test(t->b, t->in.detail, offset ? offset : ir_i32(t->m, 1), 0));
}

void spirv_op_pointer_difference(Translator *t) {
    Value offset = offset_between(t);
    spirv_expect(t, offset, "needs pointers into one array");
    Value elements = int_op(t->b, OP_SDIV, offset, element_step(t, spirv_operand(t, 0, ITEM_PLACE)));
    spirv_give_scalar(t, lower_resize(t->l, elements, t->in.type->data->scalar, true));
}

void spirv_op_array_length(Translator *t) {
    const Item *block = spirv_operand(t, 0, ITEM_PLACE);
    uint32_t member = t->in.operands[1];
    spirv_expect_types(t, block->type->element->opcode == SpvOpTypeStruct &&
                              spirv_part_type(t, block->type->element, member)->opcode == SpvOpTypeRuntimeArray);
    Place array = *block->place;
    place_part(t->l, &array, member);
    spirv_give_scalar(t, place_array_length(t->l, &array));
}

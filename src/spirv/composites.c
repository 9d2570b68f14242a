/* Instructions that build composites and take them apart. */
#include "spirv/meeting.h"

static const DataType *result_data(const Translator *t) {
    const DataType *type = t->in.type->data;
    spirv_expect_types(t, type && type->kind != DATA_SCALAR && t->in.type->opcode != SpvOpTypeRuntimeArray);
    return type;
}

/* A constant is lowered where it is first named, so it must need no instructions, which other uses might not reach. */
static void give_composite(Translator *t, const DataType *type, Val *parts, uint32_t count) {
    for (uint32_t i = 0; i < count && !t->block; i++) {
        if (parts[i].at) continue;
        spirv_spend_many(t, parts[i].type->scalars);
        parts[i].at = val_scalars(t->l, parts[i]);
    }
    if (type->scalars > MAX_LOOSE_SCALARS) spirv_spend_many(t, type->scalars / 4);
    Val composite = val_compose(t->l, type, parts, count);
    spirv_expect(t, t->block || composite.at, "has more numbers than the limit for a constant");
    spirv_give(t, composite);
}

void spirv_op_construct(Translator *t) {
    const DataType *type = result_data(t);
    uint32_t count = t->in.count, filled = 0;
    Val few[4], *parts = count <= COUNT(few) ? few : NEW_UNINITIALISED(t->arena, Val, count);
    for (uint32_t i = 0; i < count; i++) {
        const Item *part = spirv_operand(t, i, ITEM_DATA);
        parts[i] = part->val;
        if (type->kind == DATA_VECTOR)
            spirv_expect_types(t, parts[i].type->kind <= DATA_VECTOR && parts[i].type->scalar == type->scalar);
        else
            spirv_expect_types(t, spirv_same_type(part->type, spirv_part_type(t, t->in.type, i)));
        filled += type->kind == DATA_VECTOR ? parts[i].type->count : 1;
    }
    spirv_expect(t, filled == type->count, "does not have as many parts as its type");
    give_composite(t, type, parts, count);
}

void spirv_op_replicate(Translator *t) {
    enum { MAX_REPLICAS = 1 << 16 };
    const DataType *type = result_data(t);
    if (type->count > MAX_REPLICAS) spirv_malformed(t, "has more than %d parts, which is past the limit", MAX_REPLICAS);
    const SpirvType *part = spirv_operand(t, 0, ITEM_DATA)->type;
    Val *parts = NEW_UNINITIALISED(t->arena, Val, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        spirv_expect_types(t, spirv_same_type(part, spirv_part_type(t, t->in.type, i)));
        parts[i] = t->in.args[0];
    }
    give_composite(t, type, parts, type->count);
}

static void expect_path_to(Translator *t, const SpirvType *from, uint32_t first_index, const SpirvType *to) {
    for (uint32_t i = first_index; i < t->in.count; i++) from = spirv_part_type(t, from, t->in.operands[i]);
    spirv_expect_types(t, spirv_same_type(from, to));
}

static void extract_resource(Translator *t, Item item) {
    for (uint32_t i = 1; i < t->in.count; i++) {
        const SpirvType *element = item.type->element;
        item = spirv_resource_element(t, item, element, ir_i32(t->m, t->in.operands[i]));
        item.type = element;
    }
    spirv_bind(t, t->in.id, item);
}

void spirv_op_extract(Translator *t) {
    const Item *whole = spirv_item(t, t->in.operands[0]);
    if (whole->kind != ITEM_RESOURCE) spirv_operand(t, 0, ITEM_DATA);
    expect_path_to(t, whole->type, 1, t->in.type);
    if (whole->kind == ITEM_RESOURCE) {
        extract_resource(t, *whole);
        return;
    }
    Val part = whole->val;
    for (uint32_t i = 1; i < t->in.count; i++) part = val_part(t->l, part, t->in.operands[i]);
    spirv_give(t, part);
}

void spirv_op_insert(Translator *t) {
    expect_path_to(t, t->in.type, 2, spirv_operand(t, 0, ITEM_DATA)->type);
    spirv_give(t, val_with_part(t->l, t->in.args[1], t->in.operands + 2, t->in.count - 2, t->in.args[0]));
}

void spirv_op_extract_dynamic(Translator *t) {
    spirv_expect_types(t, t->in.args[0].type->kind == DATA_VECTOR);
    spirv_give(t, val_element(t->l, t->in.args[0], spirv_scalar(t, 1)));
}

void spirv_op_insert_dynamic(Translator *t) {
    Value index = spirv_scalar(t, 2), *out;
    Val result = val_new(t->l, t->in.type->data, &out);
    for (uint32_t i = 0; i < result.type->count; i++) {
        Value chosen = ir_compare(t->b, ICMP_EQ, index, ir_const(t->m, ir_type_of(t->m, index), i));
        out[i] = ir_select(t->b, chosen, spirv_scalar(t, 1), t->in.args[0].at[i]);
    }
    spirv_give(t, result);
}

void spirv_op_shuffle(Translator *t) {
    Val first = t->in.args[0], second = t->in.args[1];
    Value *out;
    Val result = val_new(t->l, t->in.type->data, &out);
    spirv_expect(t, t->in.count == 2 + result.type->count, "does not have as many components as its type");
    for (uint32_t i = 0; i < result.type->count; i++) {
        uint32_t index = t->in.operands[2 + i];
        if (index < first.type->count) {
            out[i] = first.at[index];
        } else if (index - first.type->count < second.type->count) {
            out[i] = second.at[index - first.type->count];
        } else {
            spirv_expect(t, index == UINT32_MAX, "names a component that its vectors do not have");
            out[i] = ir_zero(t->m, result.type->scalar);
        }
    }
    spirv_give(t, result);
}

void spirv_op_copy(Translator *t) {
    Item item = *spirv_item(t, t->in.operands[0]);
    spirv_expect_types(t, item.kind != ITEM_TYPE && spirv_same_type(item.type, t->in.type));
    spirv_bind(t, t->in.id, item);
}

/* Types may share their members, so the walk counts against the instruction limit. */
static bool match_logically(Translator *t, const DataType *a, const DataType *b) {
    if (a == b || spirv_same_numbers(a, b)) return true;
    if (a->kind <= DATA_MATRIX || a->kind != b->kind || a->count != b->count) return false;
    for (uint32_t i = 0; i < (a->kind == DATA_STRUCT ? a->count : 1); i++) {
        spirv_spend(t);
        if (!match_logically(t, data_part(a, i), data_part(b, i))) return false;
    }
    return true;
}

void spirv_op_copy_logical(Translator *t) {
    spirv_expect_types(t, match_logically(t, result_data(t), t->in.args[0].type));
    spirv_give(t, t->in.args[0]);
}

static void select_pointer(Translator *t, const Item *if_true, const Item *if_false) {
    Meeting meeting = {.type = t->in.type};
    spirv_arrive(t, &meeting, if_false);
    BlockId after = lower_begin_if(t->l, spirv_scalar(t, 0));
    spirv_arrive(t, &meeting, if_true);
    ir_start_block(t->b, after);
    spirv_bind(t, t->in.id, spirv_meet(t, &meeting));
}

void spirv_op_select(Translator *t) {
    const DataType *condition = t->in.args[0].type, *type = t->in.type->data;
    const Item *if_true = spirv_item(t, t->in.operands[1]), *if_false = spirv_item(t, t->in.operands[2]);
    spirv_expect_types(t,
                       condition->scalar == TY_I1 &&
                           (condition->count == 1 || (type && spirv_is_vector(type, type->scalar, condition->count))));
    if (if_true->kind != ITEM_DATA || if_false->kind != ITEM_DATA) {
        spirv_expect_types(t, t->block && !type);
        select_pointer(t, if_true, if_false);
        return;
    }
    spirv_expect_types(t, spirv_same_type(if_true->type, t->in.type) && spirv_same_type(if_false->type, t->in.type));
    spirv_give(t, val_select(t->l, t->in.args[0], if_true->val, if_false->val));
}

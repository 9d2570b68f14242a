/* Atomic operations and barriers. */
#include "lower/memory.h"
#include "lower/subgroup.h"
#include "spirv/stages.h"

enum {
    ACQUIRES = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |
               SpvMemorySemanticsSequentiallyConsistentMask,
    RELEASES = SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
               SpvMemorySemanticsSequentiallyConsistentMask,
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    SHARED_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsOutputMemoryMask,
};

/* The BARRIER_ bits for the scope and the semantics that start at an operand. */
static unsigned fences(Translator *t, uint32_t operand) {
    uint32_t scope = spirv_literal(t, t->in.operands[operand]);
    uint32_t semantics = spirv_literal(t, t->in.operands[operand + 1]);
    if (scope == SpvScopeInvocation) return 0;
    unsigned device = scope == SpvScopeWorkgroup || scope == SpvScopeSubgroup ? BARRIER_UAV_GROUP : BARRIER_UAV_GLOBAL;
    return (semantics & DEVICE_MEMORY ? device : 0) | (semantics & SHARED_MEMORY ? BARRIER_GROUPSHARED : 0);
}

void spirv_op_memory_barrier(Translator *t) {
    if (!t->rehearsing) lower_barrier(t->l, fences(t, 0));
}

void spirv_op_control_barrier(Translator *t) {
    bool waits = spirv_literal(t, t->in.operands[0]) == SpvScopeWorkgroup;
    if (!t->rehearsing) lower_barrier(t->l, fences(t, 1) | (waits ? BARRIER_SYNC_GROUP : 0));
    if (waits && t->stage == STAGE_HULL) spirv_hull_barrier(t);
}

static Value modify(Translator *t, const Item *pointer, RmwOp op, Value operand) {
    return pointer->kind == ITEM_TEXEL ? texture_atomic(t->l, pointer->texel, op, operand)
                                       : place_atomic(t->l, pointer->place, op, operand);
}

static Value compare_exchange(Translator *t, const Item *pointer) {
    Value replacement = spirv_scalar(t, 4), expected = spirv_scalar(t, 5);
    return pointer->kind == ITEM_TEXEL ? texture_compare_exchange(t->l, pointer->texel, expected, replacement)
                                       : place_compare_exchange(t->l, pointer->place, expected, replacement);
}

/* Floats take part only in loads, stores and exchanges, which move their bits. */
static Value operate(Translator *t, const Item *pointer, TypeId type) {
    TypeId bits = type_int_of_width(type_bits(type));
    switch (t->in.opcode) {
    case SpvOpAtomicCompareExchange: return compare_exchange(t, pointer);
    case SpvOpAtomicLoad:
        if (pointer->kind == ITEM_PLACE && pointer->place->root->frozen) return place_load_scalar(t->l, pointer->place);
        return modify(t, pointer, RMW_OR, ir_zero(t->m, bits));
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIDecrement: return modify(t, pointer, t->in.detail, ir_const(t->m, bits, 1));
    default: return modify(t, pointer, t->in.detail, ir_bitcast(t->b, spirv_scalar(t, 3), bits));
    }
}

/* NULL for workgroup memory. */
static Binding *binding_behind(const Item *pointer) {
    return pointer->kind == ITEM_TEXEL ? pointer->texel->texture.binding : pointer->place->root->buffer.binding;
}

static const DataType *check_pointer(Translator *t, const Item *pointer) {
    spirv_expect(t, pointer->kind == ITEM_PLACE || pointer->kind == ITEM_TEXEL, "needs a pointer to a number");
    const DataType *type = pointer->type->element->data;
    spirv_expect_types(t, spirv_same_numbers(type, t->in.type ? t->in.type->data : t->in.args[3].type));
    if (type_bits(type->scalar) < 32) spirv_unsupported(t, "an atomic operation on 16 bits");
    if (pointer->kind == ITEM_TEXEL) return type;
    const Root *root = pointer->place->root;
    spirv_expect(t, !root->frozen || t->in.opcode == SpvOpAtomicLoad, "writes to read-only memory");
    spirv_expect(t, root->kind != ROOT_CUSTOM || t->stage == STAGE_AMPLIFICATION,
                 "needs memory that invocations share");
    return type;
}

void spirv_op_atomic(Translator *t) {
    const Item *pointer = spirv_item(t, t->in.operands[0]);
    TypeId type = check_pointer(t, pointer)->scalar;
    if (binding_behind(pointer) && !spirv_may_write(t, binding_behind(pointer))) {
        if (t->in.type) spirv_give_stand_in(t, STAND_IN_REHEARSED);
        return;
    }
    uint32_t semantics = spirv_literal(t, t->in.operands[2]);
    if (semantics & RELEASES) lower_barrier(t->l, fences(t, 1));
    Value old = operate(t, pointer, type);
    if (semantics & ACQUIRES) lower_barrier(t->l, fences(t, 1));
    if (t->in.type) spirv_give_scalar(t, ir_bitcast(t->b, old, type));
}

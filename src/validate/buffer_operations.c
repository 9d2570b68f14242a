/* Loading, storing and counting in buffers, and the rules that textures share with them. */
#include "validate/operations.h"

enum { BUFFER_INDEX = 2, BUFFER_OFFSET, BUFFER_VALUES };

void check_is_readable(Validator *v, const Call *call) {
    if (call->resource.resource_class != CLASS_SRV && call->resource.resource_class != CLASS_UAV)
        REPORT(v, "Instr.ResourceClassForLoad", "%s needs an SRV or a UAV", dx_name(call->op));
}

void check_is_writable(Validator *v, const Call *call) {
    if (call->resource.resource_class != CLASS_UAV)
        REPORT(v, "Instr.ResourceClassForUAVStore", "%s needs a UAV", dx_name(call->op));
}

void check_stored_values(Validator *v, const Call *call, uint32_t first, bool is_typed) {
    if (!require_literal(v, call, first + 4, "mask")) return;
    unsigned mask = (unsigned)operand(v, call->inst, first + 4)->bits, defined = 0;
    for (uint32_t i = 0; i < 4; i++) defined |= (unsigned)!is_undef(v, call->inst, first + i) << i;
    if (is_typed && mask != 15)
        REPORT(v, "Instr.WriteMaskForTypedUAVStore",
               "a typed store writes all four components, so its mask must be 15");
    if (!mask || mask > 15 || !is_power_of_two(mask + 1))
        REPORT(v, "Instr.WriteMaskGapForUAV", "the mask is %u, not 1, 3, 7 or 15", mask);
    if (mask & ~defined)
        REPORT(v, "Instr.UndefinedValueForUAVStore", "a component that the mask stores is undefined");
    else if (mask != defined)
        REPORT(v, "Instr.WriteMaskMatchValueForUAVStore", "a component that the mask leaves out must be undef");
}

static bool is_typed_buffer(const Call *call) {
    return call->resource.kind == RESOURCE_TYPED_BUFFER || call->resource.kind == RESOURCE_TBUFFER;
}

static void check_raw_access(Validator *v, const Call *call) {
    bool is_scalar = call->op == DX_RawBufferLoad || call->op == DX_RawBufferStore;
    if (is_scalar && type_bits(call->overload) == 64 && v->shader->model < 0x63)
        REPORT(v, "Sm.64bitRawBufferLoadStore", "a 64-bit raw access needs shader model 6.3");
    if (operand(v, call->inst, call->inst->count - 1)->op != OP_CONST)
        REPORT(v, "Instr.ConstAlignForRawBuf", "the alignment must be a literal");
}

static void check_addressing(Validator *v, const Call *call) {
    bool is_raw_operation = call->op != DX_BufferLoad && call->op != DX_BufferStore;
    bool has_offset = !is_undef(v, call->inst, BUFFER_OFFSET);
    uint32_t kind = call->resource.kind;
    if (is_raw_operation) check_raw_access(v, call);
    if (kind == RESOURCE_STRUCTURED_BUFFER) {
        if (!has_offset)
            REPORT(v, "Instr.CoordinateCountForStructBuf", "a structured buffer needs an offset as well as an index");
    } else if (kind != RESOURCE_RAW_BUFFER && (is_raw_operation || !is_typed_buffer(call))) {
        REPORT(v, "Instr.ResourceKindForBufferLoadStore", "%s does not work on the kind %s", dx_name(call->op),
               resource_kind_name(kind));
    } else if (has_offset) {
        REPORT(v, "Instr.CoordinateCountForRawTypedBuf", "a raw or typed buffer takes one coordinate, then undef");
    }
}

void check_buffer_load(Validator *v, const Call *call) {
    check_is_readable(v, call);
    check_addressing(v, call);
}

void check_buffer_store(Validator *v, const Call *call) {
    check_is_writable(v, call);
    check_addressing(v, call);
    if (call->op != DX_RawBufferVectorStore)
        check_stored_values(v, call, BUFFER_VALUES, call->op == DX_BufferStore && is_typed_buffer(call));
    else if (is_undef(v, call->inst, BUFFER_VALUES))
        REPORT(v, "Instr.UndefinedValueForUAVStore", "the stored vector is undefined");
}

void check_constant_load(Validator *v, const Call *call) {
    const Inst *index = operand(v, call->inst, BUFFER_INDEX);
    if (index->op != OP_CONST) return;
    if (call->resource.resource_class != CLASS_CBV) {
        REPORT(v, "Instr.CBufferClassForCBufferHandle", "%s needs a constant buffer", dx_name(call->op));
        return;
    }
    /* Both are signed for Microsoft's validator, which lets a negative offset pass. */
    int64_t offset = sign_extend(index->bits * (call->op == DX_CBufferLoadLegacy ? 16 : 1), 32);
    int64_t size = sign_extend(call->resource.size, 32);
    if (size > 0 && offset >= size)
        REPORT(v, "Instr.CBufferOutOfBound", "byte %u is past the buffer's %u bytes", (uint32_t)offset, (uint32_t)size);
}

static void check_counter_direction(Validator *v, const Inst *handle, bool rises) {
    enum { RANGE_ID = 2 };
    if (!dx_is(handle, DX_CreateHandle) || shader_is_library(v->shader)) return;
    Value uav = handle->arg[RANGE_ID];
    uint32_t direction = 1 + rises, earlier = int_map_get(&v->counter_directions, uav);
    if (!earlier)
        int_map_set(v->arena, &v->counter_directions, uav, direction);
    else if (earlier != direction)
        REPORT(v, "Instr.OnlyOneAllocConsume", "a shader may raise a counter or lower it, but not both");
}

void check_counter_update(Validator *v, const Call *call) {
    const ResourceShape *shape = &call->resource;
    if (shape->resource_class != CLASS_UAV) REPORT(v, "Instr.BufferUpdateCounterOnUAV", "only a UAV has a counter");
    if (shape->kind != RESOURCE_STRUCTURED_BUFFER)
        REPORT(v, "Sm.CounterOnlyOnStructBuf", "only a structured buffer can have a counter");
    if (!shape->has_counter)
        REPORT(v, "Instr.BufferUpdateCounterOnResHasCounter", "the buffer is declared without a counter");
    if (require_literal(v, call, 2, "direction") && shape->kind != RESOURCE_INVALID)
        check_counter_direction(v, operand(v, call->inst, 1), ir_is_bits(v->m, call->inst->arg[2], 1));
}

void check_resource_atomic(Validator *v, const Call *call) {
    if (call->overload == TY_I64) require_model(v, 0x66, "a 64-bit atomic operation");
    if (call->resource.resource_class != CLASS_UAV)
        REPORT(v, "Instr.AtomicIntrinNonUAV", "%s needs a UAV", dx_name(call->op));
}

void check_status_test(Validator *v, const Call *call) {
    const Inst *status = operand(v, call->inst, 1);
    const IrType *source = ir_type(v->m, status->op == OP_EXTRACTVALUE ? operand(v, status, 0)->type : TY_NONE);
    if (!str_starts_with(source->name, STR("dx.types.ResRet.")) || status->aux != source->count - 1)
        REPORT(v, "Instr.CheckAccessFullyMapped", "the operand must be the status that a load or sample returned");
}

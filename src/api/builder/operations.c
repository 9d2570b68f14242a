/* dxilc_op: any row of the operation table. */
#include "api/builder/state.h"

#define SAME_OPCODE(name, ...) (int)DXILC_OP_##name == DX_##name &&
_Static_assert(DX_OPS(SAME_OPCODE)(int) DXILC_OP_COUNT == DX_OP_COUNT, "dxilc/operations.h follows the table");

/* What stands for an operation whose form depends on the shader model or on a declaration; else NULL. */
static const char *made_for_the_caller_by(DxOp op) {
    switch (op) {
    case DX_CreateHandle:
    case DX_CreateHandleForLib:
    case DX_CreateHandleFromBinding:
    case DX_AnnotateHandle: return "dxilc_handle";
    case DX_CreateHandleFromHeap: return "dxilc_heap_handle";
    case DX_AnnotateNodeHandle:
    case DX_AnnotateNodeRecordHandle: return "each operation that gives a node's handle";
    default: return NULL;
    }
}

static void require_available(dxilc_builder *b, uint32_t opcode, const Arguments *args) {
    if (!dx_op_exists(opcode)) MISUSE(b, "%u is not the opcode of an operation", opcode);
    const char *name = dx_name(opcode), *maker = made_for_the_caller_by(opcode);
    if (maker) MISUSE(b, "%s is emitted for you, by %s", name, maker);
    if (!(dx_ops[opcode].stages & STAGE_BIT(b->entry->stage)))
        MISUSE(b, "%s is not available in a %s shader", name, stage_name(b->entry->stage));
    uint32_t count = dx_operand_count(opcode);
    if (args->count != count) MISUSE(b, "%s takes %u operands, not %u", name, count, (unsigned)args->count);
    require_list(b, args->data, args->count, DX_MAX_OPERANDS, "operands");
}

static TypeId pointer_to_record(dxilc_builder *b, dxilc_value handle) {
    value_of(b, handle, dx_letter_type(b->m, 'M', TY_VOID), "the record handle");
    TypeId record = b->records.items[item_of(b, handle, ID_VALUE, "the record handle").port];
    if (!record) MISUSE(b, "GetNodeRecordPtr needs a port with a record type");
    return type_pointer(&b->m->types, record, SPACE_NODE_RECORD);
}

static TypeId inferred_overload(dxilc_builder *b, DxOp op, const dxilc_value *operands) {
    unsigned accepted = dx_ops[op].overloads;
    if (!accepted) return TY_VOID;
    if (op == DX_GetNodeRecordPtr) return pointer_to_record(b, operands[0]);
    if (op == DX_GetMeshPayload && !b->payload) MISUSE(b, "GetMeshPayload needs the entry point's payload type");
    if (op == DX_GetMeshPayload) return type_pointer(&b->m->types, b->payload, SPACE_PRIVATE);
    if (is_power_of_two(accepted) && accepted < T_USER) return lowest_bit(accepted);
    const char *letters = dx_signature(op) + 1;
    for (uint32_t i = 0; letters[i]; i++)
        if (letters[i] == 'o' && id_kind(operands[i]) == ID_VALUE)
            return ir_type_of(b->m, value_of(b, operands[i], TY_NONE, "an operand"));
    MISUSE(b, "no operand tells the overload of %s: give a type in place of DXILC_AUTO", dx_name(op));
}

static TypeId overload_of(dxilc_builder *b, DxOp op, const Arguments *args) {
    TypeId overload = args->type ? type_of_id(b, args->type, "the overload") : inferred_overload(b, op, args->data);
    if (!dx_op_accepts(b->m, op, overload)) MISUSE(b, "%s has no overload for %s", dx_name(op), type_text(b, overload));
    return overload;
}

static Value operand_of(dxilc_builder *b, DxOp op, uint32_t index, dxilc_value id, TypeId type) {
    if (id == DXILC_UNDEF && type_is_scalar(type)) return ir_undef(b->m, type);
    /* Only a failure needs the operand's name, which is slow to format. */
    bool fits = id_kind(id) == ID_LITERAL ? type_is_scalar(type) && id_number(id) <= low_bits(type_bits(type))
                                          : is_value_of_type(b, id, type);
    return value_of(b, id, type, fits ? "" : str_format(b->m->arena, "operand %u of %s", index, dx_name(op)).data);
}

static uint32_t emit_operation(dxilc_builder *b, const Arguments *args) {
    const dxilc_value *given = args->data;
    require_available(b, args->op, args);
    DxOp op = (DxOp)args->op;
    const char *signature = dx_signature(op);
    if (strpbrk(signature, "hw")) note_width(b, 16);
    TypeId overload = overload_of(b, op, args);
    const TypeId *parameters = ir_type(b->m, dx_function(b->m, op, overload)->type)->members + 1;
    Value operands[DX_MAX_OPERANDS];
    for (uint32_t i = 0; i < args->count; i++) operands[i] = operand_of(b, op, i, given[i], parameters[i]);

    Value result = ir_dx(b->ir, op, overload, operands, (uint32_t)args->count);
    if (dx_ops[op].effects & DX_WAVE) b->last_wave_call = b->calls.count;
    if (ir_type(b->m, overload)->kind == KIND_VECTOR)
        shader_require(b->shader, 0x69, current_call(b), "a vector value");
    if (dx_classes[dx_ops[op].dx_class].attribute == FN_NO_RETURN) ir_unreachable(b->ir);
    if (signature[0] == 'N' || signature[0] == 'M') return give_node_handle(b, op, result, given);
    return signature[0] == 'v' ? 0 : give_value(b, result);
}

dxilc_value dxilc_op(dxilc_builder *b, dxilc_opcode opcode, dxilc_type overload, const dxilc_value *operands,
                     size_t count) {
    return EMIT(emit_operation, .op = opcode, .type = overload, .data = operands, .count = count);
}

/* DXIL's rules for LLVM's own instructions. */
#include "validate/operations.h"

static bool is_allowed(const Validator *v, const Inst *inst, const Inst *previous) {
    Stage stage = v->shader->stage;
    bool is_lenient = stage == STAGE_LIBRARY || stage == STAGE_MESH || stage == STAGE_AMPLIFICATION;
    switch (inst->op) {
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
    case OP_SHUFFLEVECTOR: return is_lenient || v->shader->model >= 0x69;
    case OP_UNREACHABLE:
        return is_lenient && previous->op == OP_DX &&
               ir_has_attribute(v->m, ir_inst(v->m, previous->aux)->function->attributes, SLOT_FUNCTION,
                                ATTRIBUTE_NO_RETURN);
    default: return false;
    }
}

static bool may_be_undef(const Inst *inst, uint32_t i) {
    switch (inst->op) {
    case OP_PHI: return true;
    case OP_INSERTELEMENT: return i == 0;
    case OP_SHUFFLEVECTOR: return inst->arg[i] == inst->arg[1];
    case OP_STORE: return i == 1;
    default: return false;
    }
}

static bool has_undef_operand(const Validator *v, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++)
        if (is_undef(v, inst, i)) return true;
    return false;
}

static void report_byte(Validator *v) {
    REPORT(v, "Types.I8",
           "i8 is only for the literal operands of operations, and for the pointers of lifetime markers");
}

static void check_integer(Validator *v, TypeId type) {
    if (type == TY_I8)
        report_byte(v);
    else if (ir_type(v->m, type)->kind == KIND_INT)
        check_stored_type(v, type);
}

static bool is_byte_cast(const Validator *v, const Inst *inst) {
    return inst->op == OP_BITCAST && inst->block && without_arrays(v, pointee(v, inst->type)) == TY_I8;
}

/* Some values may go only to certain users. */
static void check_user_of(Validator *v, const Inst *user, const Inst *used) {
    if (dx_is(used, DX_GetDimensions) && user->op != OP_EXTRACTVALUE && user->op != OP_PHI)
        REPORT(v, "Instr.DxilStructUser", "only extractvalue may use the result of GetDimensions");
    if (is_byte_cast(v, used) && (user->op != OP_CALL || !is_lifetime_marker(ir_inst(v->m, user->aux)->function)))
        report_byte(v);
}

static bool is_plain_number(TypeId type) { return type < TY_FIXED_COUNT && type != TY_I8; }

static void check_operands(Validator *v, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *used = operand(v, inst, i);
        if (!used->block && used->op != OP_CONST &&
            (used->op == OP_UNDEF ? !may_be_undef(inst, i)
                                  : is_constant_expression(used) && has_undef_operand(v, used)))
            REPORT(v, "Instr.NoReadingUninitialized", "operand %u is undefined", i);
        if (is_plain_number(used->type)) continue;
        check_integer(v, used->type);
        if (inst->op != OP_EXTRACTVALUE) check_user_of(v, inst, used);
    }
}

static void check_shared_pointer(Validator *v, const Inst *inst) {
    if (inst->op == OP_GEP || inst->op == OP_BITCAST) {
        const Inst *base = operand(v, inst, 0);
        if (!base->block) base = ir_inst(v->m, ir_pointer_root(v->m, inst->arg[0]));
        if (base->op == OP_GLOBAL || base->op == OP_GEP || base->op == OP_BITCAST) return;
    }
    REPORT(v, "Instr.FailToResloveTGSMPointer", "a groupshared pointer must come straight from one global");
}

static void check_result(Validator *v, const Inst *inst) {
    TypeId target = pointee(v, inst->type);
    if (!(v->shader->model >= 0x66 && is_byte_cast(v, inst)))
        check_integer(v, without_arrays(v, target ? target : inst->type));
    if (target && ir_type(v->m, inst->type)->count == SPACE_GROUPSHARED) check_shared_pointer(v, inst);
}

/* Whether every index is a literal, and one of them leaves the object or array that it steps through. */
static bool strays_by_literals(const Validator *v, const Inst *address) {
    TypeId type = pointee(v, operand(v, address, 0)->type);
    bool strays = false;
    for (uint32_t i = 1; i < address->count; i++) {
        const Inst *index = operand(v, address, i);
        if (index->op != OP_CONST) return false;
        strays |= index->bits >= (i == 1 ? 1 : ir_type(v->m, type)->count);
        if (i > 1) type = type_member(&v->m->types, type, index->bits);
    }
    return strays;
}

/* In 32 bits, as pointers are. */
static uint32_t literal_offset(Validator *v, const Inst *address) {
    TypeId type = operand(v, address, 0)->type;
    uint32_t offset = 0;
    for (uint32_t i = 1; i < address->count; i++) {
        const Inst *index = operand(v, address, i);
        uint32_t number = (uint32_t)sign_extend(index->bits, ir_type(v->m, index->type)->count);
        TypeId member = i == 1 ? pointee(v, type) : type_member(&v->m->types, type, number);
        offset += is_struct(v, type) ? shader_member_offset(v->shader, type, number)
                                     : number * shader_type_size(v->shader, member);
        type = member;
    }
    return offset;
}

static void check_address(Validator *v, const Inst *inst) {
    TypeId member = pointee(v, inst->type);
    check_stored_type(v, member);
    if (!strays_by_literals(v, inst)) return;
    uint32_t size = shader_type_size(v->shader, pointee(v, operand(v, inst, 0)->type));
    if (literal_offset(v, inst) + shader_type_size(v->shader, member) > size)
        REPORT(v, "Instr.InBoundsAccess", "the literal indices lead outside the %u bytes of the object", size);
}

static bool is_under_32_bits(const Validator *v, TypeId type) {
    const IrType *info = ir_type(v->m, type);
    if (info->kind == KIND_VECTOR) return (uint64_t)info->count * ir_type(v->m, info->element)->count <= 24;
    return (info->kind == KIND_INT || info->kind == KIND_FLOAT) && info->count <= 24;
}

static void check_bitcast(Validator *v, const Inst *inst) {
    TypeId from = operand(v, inst, 0)->type, to = inst->type;
    if (pointee(v, from)) {
        if (v->shader->model >= 0x66 && pointee(v, to) == TY_I8 && ir_type(v->m, to)->count == SPACE_PRIVATE) return;
        if (shader_type_size(v->shader, pointee(v, from)) != shader_type_size(v->shader, pointee(v, to))) {
            REPORT(v, "Instr.PtrBitCast", "a pointer can only be cast to a type of the same size");
            return;
        }
        from = without_arrays(v, pointee(v, from));
        to = without_arrays(v, pointee(v, to));
    }
    if ((is_struct(v, from) || is_struct(v, to)) && !shader_is_library(v->shader))
        REPORT(v, "Instr.StructBitCast", "only a library can cast to or from a struct");
    else if (uses_minimum_precision(v) && (is_under_32_bits(v, from) || is_under_32_bits(v, to)))
        REPORT(v, "Instr.MinPrecisonBitCast", "a type of minimum precision has no fixed bits to cast");
}

static void check_atomic(Validator *v, const Inst *inst) {
    const IrType *pointer = ir_type(v->m, operand(v, inst, 0)->type);
    if (pointer->element == TY_I64) require_model(v, 0x66, "a 64-bit atomic operation");
    if (pointer->count != SPACE_GROUPSHARED && pointer->count != SPACE_NODE_RECORD)
        REPORT(v, "Instr.AtomicOpNonGroupsharedOrRecord", "an atomic must be on groupshared memory or a node record");
    const Inst *root = ir_inst(v->m, ir_pointer_root(v->m, inst->arg[0]));
    if (root->op == OP_GLOBAL && root->global->constant)
        REPORT(v, "Instr.AtomicConst", "an atomic cannot change a constant");
}

static void check_extraction(Validator *v, const Inst *inst) {
    const Inst *source = operand(v, inst, 0);
    if (source->op != OP_DX && source->op != OP_CMPXCHG && !is_operation_result_type(v, source->type))
        REPORT(v, "Instr.ExtractValue", "extractvalue is only for the results of operations and of cmpxchg");
    else if (source->op == OP_PHI || dx_is(source, DX_GetDimensions))
        check_dimension_use(v, inst->arg[0], inst->aux);
}

static void check_by_kind(Validator *v, const Inst *inst, const Inst *previous) {
    switch (inst->op) {
    case OP_ALLOCA: check_stored_type(v, pointee(v, inst->type)); break;
    case OP_LOAD: check_stored_type(v, inst->type); break;
    case OP_STORE: check_stored_type(v, operand(v, inst, 1)->type); break;
    case OP_GEP: check_address(v, inst); break;
    case OP_EXTRACTVALUE: check_extraction(v, inst); break;
    case OP_BITCAST: check_bitcast(v, inst); break;
    case OP_ATOMICRMW:
    case OP_CMPXCHG: check_atomic(v, inst); break;
    case OP_SDIV:
    case OP_UDIV:
        if (ir_is_bits(v->m, inst->arg[1], 0))
            REPORT(v, inst->op == OP_SDIV ? "Instr.NoIDivByZero" : "Instr.NoUDivByZero", "the divisor is zero");
        break;
    case OP_ADDRSPACECAST:
        if (ir_type(v->m, inst->type)->count != SPACE_GENERIC &&
            ir_type(v->m, operand(v, inst, 0)->type)->count != SPACE_GENERIC)
            REPORT(v, "Instr.NoGenericPtrAddrSpaceCast", "a pointer can only be cast to or from the generic space");
        break;
    case OP_PTRTOINT:
    case OP_INTTOPTR:
    case OP_INSERTVALUE:
    case OP_FENCE:
    case OP_LOOP_EXPIRED:
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
    case OP_SHUFFLEVECTOR:
    case OP_UNREACHABLE:
        if (!is_allowed(v, inst, previous))
            REPORT(v, "Instr.Allowed", "DXIL does not allow '%s' here", op_info[inst->op].name);
        break;
    default: break;
    }
}

static void check_call(Validator *v, const Inst *inst) {
    const Function *callee = ir_inst(v->m, inst->aux)->function;
    if (!callee->blocks.count && is_operation_function(v, callee)) report_bad_opcode(v, inst);
    for (uint32_t i = 0; i < inst->count; i++) check_user_of(v, inst, operand(v, inst, i));
    if (is_lifetime_marker(callee) && inst->count && operand(v, inst, 0)->op != OP_CONST)
        REPORT(v, "Bitcode.Valid", "the size that a lifetime marker takes must be a literal");
}

static bool is_plain_value(const Inst *value) { return value->block || (value->op == OP_CONST && value->bits); }

/* Most instructions are these, and no rule below can find fault with them. */
static bool is_plain_arithmetic(const Validator *v, const Inst *inst) {
    return op_has(inst->op, OP_IS_BINARY) && is_plain_number(inst->type) && !(inst->flags & FLAG_HAS_EXTRA) &&
           is_plain_value(operand(v, inst, 0)) && is_plain_value(operand(v, inst, 1));
}

static void check_instruction(Validator *v, Value value, Value previous) {
    const Inst *inst = ir_inst(v->m, value);
    if (is_plain_arithmetic(v, inst)) return;
    v->findings.at.instruction = value;
    if (inst->flags & FLAG_HAS_EXTRA) check_attachments(v, value);
    if (inst->op == OP_DX) {
        check_operation(v, inst);
    } else if (inst->op == OP_CALL) {
        check_call(v, inst);
    } else {
        check_operands(v, inst);
        if (!is_plain_number(inst->type)) check_result(v, inst);
        check_by_kind(v, inst, ir_inst(v->m, previous));
    }
}

void check_instructions(Validator *v) {
    const Function *function = v->body->function;
    look_at(v, (Place){.function = function});
    VEC_EACH (const BlockId, block, &function->blocks) {
        Value previous = 0;
        IR_EACH_INST (v->m, value, *block) {
            check_instruction(v, value, previous);
            previous = value;
        }
    }
}

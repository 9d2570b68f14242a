#include "ir/typing.h"

enum { MAX_ALIGNMENT = 30 }; /* 2^29 bytes, as encode_alignment has it */
enum { ORDER_NONE, ORDER_UNORDERED, ORDER_MONOTONIC, ORDER_ACQUIRE, ORDER_RELEASE, ORDER_ACQUIRE_RELEASE };

static const char *unless(bool holds, const char *fault) { return holds ? NULL : fault; }

static TypeKind kind_of(const Module *m, TypeId type) { return ir_type(m, type)->kind; }
static TypeId operand_type(const Module *m, const Inst *inst, uint32_t i) { return ir_type_of(m, inst->arg[i]); }

/* 0 for anything but a vector. */
static uint32_t lanes_of(const Module *m, TypeId type) {
    return kind_of(m, type) == KIND_VECTOR ? ir_type(m, type)->count : 0;
}

static TypeId lane_type(const Module *m, TypeId type) {
    return kind_of(m, type) == KIND_VECTOR ? ir_type(m, type)->element : type;
}

static TypeKind lane_kind(const Module *m, TypeId type) { return kind_of(m, lane_type(m, type)); }

static TypeId pointee_of(const Module *m, TypeId type) {
    return kind_of(m, type) == KIND_POINTER ? ir_type(m, type)->element : TY_NONE;
}

bool ir_is_sized(const Module *m, TypeId type) {
    const IrType *info = ir_type(m, type);
    if (info->kind == KIND_ARRAY) return ir_is_sized(m, info->element);
    if (info->kind != KIND_STRUCT)
        return info->kind == KIND_INT || info->kind == KIND_FLOAT || info->kind == KIND_POINTER ||
               info->kind == KIND_VECTOR;
    return !(info->flags & TYPE_OPAQUE);
}

TypeId ir_indexed_type(const Module *m, const Value *operands, uint32_t count) {
    TypeId type = pointee_of(m, ir_type_of(m, operands[0]));
    for (uint32_t i = 1; i < count; i++) {
        const Inst *index = ir_inst(m, operands[i]);
        if (kind_of(m, index->type) != KIND_INT) return TY_NONE;
        if (i == 1) continue; /* it steps over whole objects */
        bool is_struct = kind_of(m, type) == KIND_STRUCT;
        if (is_struct && (index->op != OP_CONST || index->type != TY_I32)) return TY_NONE;
        type = type_member(&m->types, type, is_struct ? index->bits : 0);
    }
    return type;
}

TypeId ir_member_type(const Module *m, const Inst *inst) {
    TypeId type = operand_type(m, inst, 0);
    for (uint32_t depth = 0; depth <= inst->sub; depth++) {
        uint32_t index = depth ? inst->arg[inst->count + depth - 1] : inst->aux;
        const IrType *aggregate = ir_type(m, type);
        if (index >= aggregate->count || aggregate->kind == KIND_VECTOR) return TY_NONE;
        type = type_member(&m->types, type, index);
    }
    return type;
}

static const char *binary_fault(const Module *m, const Inst *inst) {
    if (operand_type(m, inst, 0) != inst->type || operand_type(m, inst, 1) != inst->type)
        return "the operands and the result differ in type";
    if (op_has(inst->op, OP_HAS_FAST_MATH))
        return unless(lane_kind(m, inst->type) == KIND_FLOAT, "the operands must be floats");
    return unless(lane_kind(m, inst->type) == KIND_INT, "the operands must be integers");
}

static bool is_number(const IrType *type) { return type->kind == KIND_INT || type->kind == KIND_FLOAT; }

static bool can_bitcast(const Module *m, TypeId from, TypeId to) {
    const IrType *source = ir_type(m, lane_type(m, from)), *target = ir_type(m, lane_type(m, to));
    if (source->kind == KIND_POINTER)
        return target->kind == KIND_POINTER && source->count == target->count && lanes_of(m, from) == lanes_of(m, to);
    return is_number(source) && is_number(target) &&
           (uint64_t)source->count * MAX(lanes_of(m, from), 1) == (uint64_t)target->count * MAX(lanes_of(m, to), 1);
}

static bool can_cast(const Module *m, Op op, TypeId from, TypeId to) {
    /* How the width, or a pointer's address space, may change. */
    enum { FALLS = 1, STAYS = 2, RISES = 4, ANY = 7 };
    static const struct {
        uint8_t from, to, change;
    } casts[OP_COUNT] = {
        [OP_TRUNC] = {KIND_INT, KIND_INT, FALLS},      [OP_ZEXT] = {KIND_INT, KIND_INT, RISES},
        [OP_SEXT] = {KIND_INT, KIND_INT, RISES},       [OP_FPTOUI] = {KIND_FLOAT, KIND_INT, ANY},
        [OP_FPTOSI] = {KIND_FLOAT, KIND_INT, ANY},     [OP_UITOFP] = {KIND_INT, KIND_FLOAT, ANY},
        [OP_SITOFP] = {KIND_INT, KIND_FLOAT, ANY},     [OP_FPTRUNC] = {KIND_FLOAT, KIND_FLOAT, FALLS},
        [OP_FPEXT] = {KIND_FLOAT, KIND_FLOAT, RISES},  [OP_PTRTOINT] = {KIND_POINTER, KIND_INT, ANY},
        [OP_INTTOPTR] = {KIND_INT, KIND_POINTER, ANY}, [OP_ADDRSPACECAST] = {KIND_POINTER, KIND_POINTER, FALLS | RISES},
    };
    if (op == OP_BITCAST) return can_bitcast(m, from, to);
    const IrType *source = ir_type(m, lane_type(m, from)), *target = ir_type(m, lane_type(m, to));
    unsigned change = target->count < source->count ? FALLS : target->count > source->count ? RISES : STAYS;
    return source->kind == casts[op].from && target->kind == casts[op].to && change & casts[op].change &&
           lanes_of(m, from) == lanes_of(m, to);
}

static const char *comparison_fault(const Module *m, const Inst *inst) {
    TypeId type = operand_type(m, inst, 0);
    if (operand_type(m, inst, 1) != type) return "the operands differ in type";
    if (lane_type(m, inst->type) != TY_I1 || lanes_of(m, inst->type) != lanes_of(m, type))
        return "the result must be i1, in the shape of the operands";
    TypeKind kind = lane_kind(m, type);
    bool fits = inst->op == OP_FCMP
                    ? kind == KIND_FLOAT && inst->sub <= FCMP_TRUE
                    : (kind == KIND_INT || kind == KIND_POINTER) && inst->sub >= ICMP_EQ && inst->sub <= ICMP_SLE;
    return unless(fits, "the predicate does not suit the operands");
}

static const char *select_fault(const Module *m, const Inst *inst) {
    TypeId condition = operand_type(m, inst, 0);
    if (condition != TY_I1 && (lane_type(m, condition) != TY_I1 || lanes_of(m, condition) != lanes_of(m, inst->type)))
        return "the condition must be i1, or a vector of i1 as long as the choices";
    return unless(operand_type(m, inst, 1) == inst->type && operand_type(m, inst, 2) == inst->type,
                  "the choices and the result differ in type");
}

static const char *address_fault(const Module *m, const Inst *inst) {
    TypeId base = operand_type(m, inst, 0), reached = ir_indexed_type(m, inst->arg, inst->count);
    if (!reached || !ir_is_sized(m, pointee_of(m, base))) return "the pointer and indices lead to no member";
    return unless(pointee_of(m, inst->type) == reached && ir_type(m, inst->type)->count == ir_type(m, base)->count,
                  "the result is not a pointer to the member that the indices lead to");
}

/* `lane` is the type of the element that is read or written. */
static bool can_index_vector(const Module *m, const Inst *inst, TypeId lane) {
    TypeId vector = operand_type(m, inst, 0), index = operand_type(m, inst, inst->count - 1);
    return lanes_of(m, vector) && lane_type(m, vector) == lane && kind_of(m, index) == KIND_INT;
}

static const char *shuffle_fault(const Module *m, const Inst *inst) {
    TypeId source = operand_type(m, inst, 0);
    const Inst *mask = ir_inst(m, inst->arg[2]);
    if (!lanes_of(m, source) || operand_type(m, inst, 1) != source) return "the operands must be vectors of one type";
    if (!lanes_of(m, mask->type) || lane_type(m, mask->type) != TY_I32 ||
        (mask->op != OP_UNDEF && mask->op != OP_NULL && mask->op != OP_AGGREGATE))
        return "the mask must be a constant vector of i32";
    for (uint32_t i = 0; i < mask->count; i++) {
        const Inst *lane = ir_inst(m, mask->arg[i]);
        if (lane->op != OP_UNDEF && (lane->op != OP_CONST || lane->bits >= 2 * (uint64_t)lanes_of(m, source)))
            return "the mask names an element that the operands lack";
    }
    return unless(lane_type(m, inst->type) == lane_type(m, source) &&
                      lanes_of(m, inst->type) == lanes_of(m, mask->type),
                  "the result must have the operands' element type and the mask's length");
}

static bool operands_are(const Module *m, const Inst *inst, uint32_t first, TypeId type) {
    for (uint32_t i = first; i < inst->count; i++)
        if (operand_type(m, inst, i) != type) return false;
    return true;
}

static const char *alloca_fault(const Module *m, const Inst *inst) {
    if (!ir_is_sized(m, pointee_of(m, inst->type)) || ir_type(m, inst->type)->count != SPACE_PRIVATE)
        return "the result must point to a type with a size, in address space 0";
    if (inst->sub > MAX_ALIGNMENT) return "the alignment is too large";
    return unless(kind_of(m, operand_type(m, inst, 0)) == KIND_INT, "the number of elements must be an integer");
}

static unsigned order_of(const Inst *inst) { return inst->aux & 15; }
static bool suits_atomics(TypeId type) { return type >= TY_I8 && type <= TY_I64; }

static const char *access_fault(const Module *m, const Inst *inst, TypeId type, unsigned barred_order) {
    if (pointee_of(m, operand_type(m, inst, 0)) != type || !ir_is_sized(m, type))
        return "the pointer does not point to the value's type";
    if (inst->sub > MAX_ALIGNMENT) return "the alignment is too large";
    unsigned order = order_of(inst);
    if (order == ORDER_NONE) return NULL;
    if (order == barred_order || order == ORDER_ACQUIRE_RELEASE) return "the ordering does not suit the access";
    return unless(inst->sub && (suits_atomics(type) || kind_of(m, type) == KIND_POINTER),
                  "an atomic access needs an alignment, and an integer of whole bytes");
}

static const char *atomic_fault(const Module *m, const Inst *inst) {
    TypeId type = pointee_of(m, operand_type(m, inst, 0));
    if (!suits_atomics(type) || !operands_are(m, inst, 1, type))
        return "the operands must be a pointer to an integer of whole bytes, and values of that type";
    unsigned order = order_of(inst), on_failure = inst->aux >> 8;
    if (order < ORDER_MONOTONIC) return "the ordering must be monotonic or stronger";
    if (inst->op == OP_ATOMICRMW)
        return unless(inst->sub <= RMW_UMIN && inst->type == type, "the operation or the result type is wrong");
    if (on_failure < ORDER_MONOTONIC || on_failure > order || on_failure == ORDER_RELEASE ||
        on_failure == ORDER_ACQUIRE_RELEASE)
        return "the ordering on failure does not suit the one on success";
    const IrType *pair = ir_type(m, inst->type);
    return unless(pair->kind == KIND_STRUCT && pair->count == 2 && pair->members[0] == type &&
                      pair->members[1] == TY_I1,
                  "the result must be a struct of the old value and an i1");
}

static const char *call_fault(const Module *m, const Inst *inst) {
    const Inst *callee = ir_inst(m, inst->aux);
    if (callee->op != OP_FUNCTION) return "the callee is not a function";
    const IrType *type = ir_type(m, callee->function->type);
    if (inst->count < type->count || (inst->count > type->count && !(type->flags & TYPE_VARIADIC)))
        return "the callee takes another number of arguments";
    for (uint32_t i = 0; i < type->count; i++)
        if (operand_type(m, inst, i) != type->members[i]) return "an argument's type is not its parameter's";
    return unless(inst->type == type->element, "the result's type is not the callee's");
}

static const char *switch_fault(const Module *m, const Inst *inst) {
    TypeId selector = operand_type(m, inst, 0);
    for (uint32_t i = 1; i < inst->count; i++)
        if (!ir_is_const(m, inst->arg[i])) return "a case is not a constant";
    return unless(kind_of(m, selector) == KIND_INT && operands_are(m, inst, 1, selector),
                  "the selector and the cases must be integers of one type");
}

static const char *aggregate_fault(const Module *m, const Inst *inst) {
    if (inst->count != ir_type(m, inst->type)->count) return "the constant has the wrong number of elements";
    for (uint32_t i = 0; i < inst->count; i++)
        if (operand_type(m, inst, i) != type_member(&m->types, inst->type, i))
            return "an element of the constant has the wrong type";
    return NULL;
}

static bool has_right_operand_count(const Inst *inst) {
    static const uint8_t counts[OP_COUNT] = {
        [OP_ICMP] = 2,          [OP_FCMP] = 2,      [OP_SELECT] = 3,  [OP_EXTRACTVALUE] = 1,   [OP_INSERTVALUE] = 2,
        [OP_ALLOCA] = 1,        [OP_LOAD] = 1,      [OP_STORE] = 2,   [OP_EXTRACTELEMENT] = 2, [OP_INSERTELEMENT] = 3,
        [OP_SHUFFLEVECTOR] = 3, [OP_ATOMICRMW] = 2, [OP_CMPXCHG] = 3,
    };
    if (counts[inst->op]) return inst->count == counts[inst->op];
    if (inst->op == OP_RET || inst->op == OP_BR) return inst->count <= 1;
    return inst->count || (inst->op != OP_GEP && inst->op != OP_SWITCH);
}

const char *ir_typing_fault(const Module *m, const Inst *inst, TypeId result) {
    static const char *const wrong_count = "the number of operands is wrong";
    if (op_has(inst->op, OP_IS_BINARY)) return inst->count == 2 ? binary_fault(m, inst) : wrong_count;
    if (inst->op == OP_DX || inst->op == OP_CALL) return call_fault(m, inst);
    if (op_has(inst->op, OP_IS_CAST))
        return unless(inst->count == 1 && can_cast(m, inst->op, operand_type(m, inst, 0), inst->type),
                      "this cast cannot turn the one type into the other");
    if (!has_right_operand_count(inst)) return wrong_count;
    switch (inst->op) {
    case OP_AGGREGATE: return aggregate_fault(m, inst);
    case OP_ICMP:
    case OP_FCMP: return comparison_fault(m, inst);
    case OP_SELECT: return select_fault(m, inst);
    case OP_GEP: return address_fault(m, inst);
    case OP_EXTRACTVALUE:
        return unless(inst->type && ir_member_type(m, inst) == inst->type,
                      "the indices lead to no member of this type");
    case OP_INSERTVALUE:
        return unless(ir_member_type(m, inst) == operand_type(m, inst, 1) && inst->type == operand_type(m, inst, 0),
                      "the indices lead to no member of this type");
    case OP_EXTRACTELEMENT:
        return unless(can_index_vector(m, inst, inst->type), "the operands must be a vector and an integer index");
    case OP_INSERTELEMENT:
        return unless(can_index_vector(m, inst, operand_type(m, inst, 1)) && inst->type == operand_type(m, inst, 0),
                      "the operands must be a vector, an element of it and an integer index");
    case OP_SHUFFLEVECTOR: return shuffle_fault(m, inst);
    case OP_PHI: return unless(operands_are(m, inst, 0, inst->type), "the values and the result differ in type");
    case OP_ALLOCA: return alloca_fault(m, inst);
    case OP_LOAD: return access_fault(m, inst, inst->type, ORDER_RELEASE);
    case OP_STORE: return access_fault(m, inst, operand_type(m, inst, 1), ORDER_ACQUIRE);
    case OP_ATOMICRMW:
    case OP_CMPXCHG: return atomic_fault(m, inst);
    case OP_FENCE: return unless(order_of(inst) >= ORDER_ACQUIRE, "the ordering must be acquire or stronger");
    case OP_RET:
        return unless((inst->count ? operand_type(m, inst, 0) : TY_VOID) == result,
                      "the function returns another type");
    case OP_BR: return unless(operands_are(m, inst, 0, TY_I1), "the condition must be i1");
    case OP_SWITCH: return switch_fault(m, inst);
    default: return NULL;
    }
}

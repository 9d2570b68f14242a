/* One instruction's record. */
#include "bitcode/reader.h"
#include "ir/dx_ops.h"
#include "ir/typing.h"

enum { ALIGNMENT_LIMIT = 32, ORDER_LIMIT = ORDER_SEQ_CST + 1, CONVENTION_MASK = 1023 };

Value value_at(Reader *r, const Record *record, uint64_t number, TypeId type) {
    if (number < r->values.count) return r->values.items[number].id;
    if (!r->function || !holds_values(r, type)) refuse(record, "an operand is not defined");
    Value v = int_map_get(&r->awaited, number);
    if (v) return v;
    v = ir_add_value(r->m, (Inst){.type = type}, record->span);
    int_map_set(r->m->arena, &r->awaited, number, v);
    r->awaited_count++;
    return v;
}

uint8_t binary_op_of(const Reader *r, const Record *record, uint64_t code, Value operand) {
    const IrType *type = ir_type(r->m, ir_type_of(r->m, operand));
    if (type->kind == KIND_VECTOR) type = ir_type(r->m, type->element);
    unsigned first = type->kind == KIND_FLOAT ? OP_FADD : OP_ADD, last = type->kind == KIND_FLOAT ? OP_FREM : OP_XOR;
    for (unsigned op = first; op <= last; op++)
        if (op_info[op].code == code) return (uint8_t)op;
    refuse(record, "a binary operator is not known for its operands' type");
}

uint8_t cast_op_of(const Record *record, uint64_t code) {
    if (code > op_info[OP_ADDRSPACECAST].code) refuse(record, "a cast is not known");
    return (uint8_t)(OP_TRUNC + code);
}

void take_operator_flags(Record *record, Inst *inst) {
    enum { WRAPS = FLAG_NO_UNSIGNED_WRAP | FLAG_NO_SIGNED_WRAP };
    static const uint8_t allowed[OP_COUNT] = {
        [OP_ADD] = WRAPS,       [OP_SUB] = WRAPS,       [OP_MUL] = WRAPS,       [OP_SHL] = WRAPS,
        [OP_UDIV] = FLAG_EXACT, [OP_SDIV] = FLAG_EXACT, [OP_LSHR] = FLAG_EXACT, [OP_ASHR] = FLAG_EXACT,
    };
    inst->flags = take_optional(record) & (op_has(inst->op, OP_HAS_FAST_MATH) ? FLAG_FAST : allowed[inst->op]);
}

void take_predicate(Record *record, Inst *inst) {
    inst->sub = (uint16_t)take_below(record, ICMP_SLE + 1, "a comparison's predicate");
    inst->op = inst->sub <= FCMP_TRUE ? OP_FCMP : OP_ICMP;
}

/* A vector of `element` as long as `like`, or `element` itself if that is no vector. */
static TypeId shaped_like(Module *m, TypeId like, TypeId element) {
    return ir_type(m, like)->kind == KIND_VECTOR ? type_vector(&m->types, element, ir_type(m, like)->count) : element;
}

/* Wrong operands may give a senseless type, which ir_typing_fault then refuses. */
static TypeId inferred_type(Module *m, const Inst *inst) {
    TypeId first = ir_type_of(m, inst->arg[0]), element = ir_type(m, first)->element;
    switch (inst->op) {
    case OP_ICMP:
    case OP_FCMP: return shaped_like(m, first, TY_I1);
    case OP_SELECT: return ir_type_of(m, inst->arg[1]);
    case OP_GEP: return type_pointer(&m->types, ir_indexed_type(m, inst->arg, inst->count), ir_type(m, first)->count);
    case OP_EXTRACTVALUE: return ir_member_type(m, inst);
    case OP_SHUFFLEVECTOR: return shaped_like(m, ir_type_of(m, inst->arg[2]), element);
    case OP_EXTRACTELEMENT:
    case OP_LOAD:
    case OP_ATOMICRMW: return element;
    case OP_CMPXCHG: return type_struct(&m->types, (const TypeId[]){element, TY_I1}, 2, 0);
    default: return first;
    }
}

void settle_type(Reader *r, const Record *record, Inst *inst) {
    if (!inst->type) inst->type = inferred_type(r->m, inst);
    TypeId returned = r->function ? ir_type(r->m, r->function->type)->element : TY_VOID;
    const char *fault = ir_typing_fault(r->m, inst, returned);
    if (fault) refuse(record, "in '%s', %s", inst->op == OP_AGGREGATE ? "constant" : op_info[inst->op].name, fault);
}

/* Operands are distances back from the next value, which wrap round for those that are defined later. */
static uint32_t take_number(const Reader *r, Record *record) { return r->values.count - (uint32_t)take(record); }

/* Each of these returns the operand's type. */
static TypeId add_operand(const Reader *r, Inst *inst, Value v) {
    return ir_type_of(r->m, inst->arg[inst->count++] = v);
}

static TypeId take_operand(Reader *r, Record *record, Inst *inst, TypeId type) {
    return add_operand(r, inst, value_at(r, record, take_number(r, record), type));
}

static TypeId take_typed_operand(Reader *r, Record *record, Inst *inst) {
    uint32_t number = take_number(r, record);
    TypeId type = number < r->values.count ? TY_NONE : take_type(r, record);
    return add_operand(r, inst, value_at(r, record, number, type));
}

static BlockId take_block(const Reader *r, Record *record) {
    return r->function->blocks.items[take_below(record, r->function->blocks.count, "a block's number")];
}

static void require_type(const Record *record, TypeId stated, TypeId actual) {
    if (stated != actual) refuse(record, "an instruction states a type that its operand does not have");
}

static void take_binary(Reader *r, Record *record, Inst *inst) {
    take_operand(r, record, inst, take_typed_operand(r, record, inst));
    if (record->code == CODE_BINARY)
        inst->op = binary_op_of(r, record, take(record), inst->arg[0]);
    else
        take_predicate(record, inst);
    take_operator_flags(record, inst);
}

static void take_cast(Reader *r, Record *record, Inst *inst) {
    take_typed_operand(r, record, inst);
    inst->type = take_type(r, record);
    inst->op = cast_op_of(record, take(record));
}

static void take_select(Reader *r, Record *record, Inst *inst) {
    take_operand(r, record, inst, take_typed_operand(r, record, inst));
    take_typed_operand(r, record, inst);
    Value in_order[] = {inst->arg[2], inst->arg[0], inst->arg[1]};
    memcpy(inst->arg, in_order, sizeof in_order);
}

static void take_address(Reader *r, Record *record, Inst *inst) {
    inst->flags = take(record) ? FLAG_INBOUNDS : 0;
    TypeId source = take_type(r, record);
    require_type(record, source, ir_type(r->m, take_typed_operand(r, record, inst))->element);
    while (fields_left(record)) take_typed_operand(r, record, inst);
}

static void take_member_access(Reader *r, Record *record, Inst *inst) {
    take_typed_operand(r, record, inst);
    if (inst->op == OP_INSERTVALUE) take_typed_operand(r, record, inst);
    inst->aux = take_below(record, UINT32_MAX, "a member's index");
    if (fields_left(record) > BITCODE_MAX_NESTING) refuse(record, "an instruction has more indices than any type");
    while (fields_left(record))
        inst->arg[inst->count + inst->sub++] = take_below(record, UINT32_MAX, "a member's index");
}

static void take_vector_operation(Reader *r, Record *record, Inst *inst) {
    TypeId vector = take_typed_operand(r, record, inst);
    if (inst->op == OP_INSERTELEMENT) take_operand(r, record, inst, ir_type(r->m, vector)->element);
    if (inst->op == OP_SHUFFLEVECTOR) take_operand(r, record, inst, vector);
    take_typed_operand(r, record, inst);
}

static void take_phi(Reader *r, Record *record, Inst *inst) {
    inst->type = take_value_type(r, record);
    uint32_t count = fields_left(record) / 2;
    for (uint32_t i = 0; i < count; i++) {
        add_operand(r, inst, value_at(r, record, r->values.count - (uint32_t)take_signed(record), inst->type));
        inst->arg[count + i] = take_block(r, record);
    }
}

static void take_alloca(Reader *r, Record *record, Inst *inst) {
    TypeId type = take_type(r, record), count_type = take_type(r, record);
    require_type(record, count_type, add_operand(r, inst, value_at(r, record, take(record), count_type)));
    uint64_t alignment = take(record);
    inst->sub = alignment & ALLOCA_ALIGNMENT_MASK;
    inst->type = alignment & ALLOCA_EXPLICIT_TYPE ? type_pointer(&r->m->types, type, SPACE_PRIVATE) : type;
}

static void take_ordering(Record *record, Inst *inst) {
    uint32_t order = take_below(record, ORDER_LIMIT, "an atomic ordering");
    if (!order) refuse(record, "an atomic instruction has no ordering");
    inst->aux = ATOMIC_ORDER(order, take(record) ? SCOPE_CROSS_THREAD : 0, 0);
}

static void take_load_or_store(Reader *r, Record *record, Inst *inst) {
    bool atomic = record->code == CODE_ATOMIC_LOAD || record->code == CODE_ATOMIC_STORE;
    take_typed_operand(r, record, inst);
    if (inst->op == OP_STORE)
        take_typed_operand(r, record, inst);
    else if (fields_left(record) % 2)
        inst->type = take_type(r, record);
    inst->sub = (uint16_t)take_below(record, ALIGNMENT_LIMIT, "an alignment");
    inst->flags = take(record) ? FLAG_VOLATILE : 0;
    if (atomic) take_ordering(record, inst);
}

static void take_atomic_rmw(Reader *r, Record *record, Inst *inst) {
    take_operand(r, record, inst, ir_type(r->m, take_typed_operand(r, record, inst))->element);
    inst->sub = (uint16_t)take_below(record, RMW_UMIN + 1, "an atomic operation");
    inst->flags = take(record) ? FLAG_VOLATILE : 0;
    take_ordering(record, inst);
}

static void take_compare_exchange(Reader *r, Record *record, Inst *inst) {
    take_typed_operand(r, record, inst);
    take_operand(r, record, inst, take_typed_operand(r, record, inst));
    inst->flags = take(record) ? FLAG_VOLATILE : 0;
    take_ordering(record, inst);
    inst->aux |= ATOMIC_ORDER(0, 0, take_below(record, ORDER_LIMIT, "an atomic ordering"));
    if (take(record)) inst->flags |= FLAG_WEAK;
}

static void take_arguments(Reader *r, Record *record, Inst *inst, const IrType *type) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->members[i] != TY_METADATA) {
            take_operand(r, record, inst, type->members[i]);
            continue;
        }
        Inst wrapper = {.op = OP_METADATA, .type = TY_METADATA, .aux = metadata_at(r, record, take_number(r, record))};
        add_operand(r, inst, ir_add_value(r->m, wrapper, record->span));
    }
    while (fields_left(record)) take_typed_operand(r, record, inst);
}

static void recognise_dx_op(const Module *m, Inst *call, const Function *callee) {
    const Inst *opcode = ir_inst(m, call->count ? call->arg[0] : 0);
    if (opcode->op != OP_CONST || opcode->type != TY_I32 || !dx_op_exists(opcode->bits)) return;
    if (callee->first_parameter || !str_starts_with(callee->symbol.name, STR("dx.op."))) return;
    call->op = OP_DX;
    call->sub = (uint16_t)opcode->bits;
}

static void take_call(Reader *r, Record *record, Inst *inst, CallDetails *details) {
    details->attributes = take_attributes(r, record);
    uint64_t convention = take(record);
    details->convention = convention >> CALL_CONVENTION_SHIFT & CONVENTION_MASK;
    inst->flags = convention & CALL_MUST_TAIL ? FLAG_TAIL | FLAG_MUST_TAIL : convention & CALL_TAIL ? FLAG_TAIL : 0;
    TypeId stated = convention & CALL_EXPLICIT_TYPE ? take_type(r, record) : TY_NONE;
    uint32_t number = take_number(r, record);
    if (number >= r->values.count || ir_inst(r->m, r->values.items[number].id)->op != OP_FUNCTION)
        refuse_under("Instr.Allowed", record, "a call is not to a function by its name");
    inst->aux = r->values.items[number].id;
    const Function *callee = ir_inst(r->m, inst->aux)->function;
    if (stated) require_type(record, stated, callee->type);
    inst->type = ir_type(r->m, callee->type)->element;
    take_arguments(r, record, inst, ir_type(r->m, callee->type));
    recognise_dx_op(r->m, inst, callee);
}

static void take_branch(Reader *r, Record *record, Inst *inst) {
    bool conditional = fields_left(record) > 1;
    inst->arg[conditional] = take_block(r, record);
    if (!conditional) return;
    BlockId if_false = take_block(r, record);
    take_operand(r, record, inst, TY_I1);
    inst->arg[2] = if_false;
}

static void take_switch(Reader *r, Record *record, Inst *inst) {
    TypeId type = take_type(r, record);
    uint32_t count = fields_left(record) / 2;
    require_type(record, type, take_operand(r, record, inst, type));
    for (uint32_t i = 0; i < count; i++) {
        if (i) add_operand(r, inst, value_at(r, record, take(record), type));
        inst->arg[count + i] = take_block(r, record);
    }
}

static void take_return(Reader *r, Record *record, Inst *inst) {
    if (fields_left(record)) take_typed_operand(r, record, inst);
}

static void take_fence(Reader *r, Record *record, Inst *inst) {
    (void)r;
    take_ordering(record, inst);
}

/* `op` is OP_NONE where the record's fields decide it, and `type` is TY_NONE unless it is always void. */
static const struct {
    uint8_t op, type;
    void (*take)(Reader *r, Record *record, Inst *inst);
} forms[] = {
    [CODE_BINARY] = {OP_NONE, TY_NONE, take_binary},
    [CODE_CAST] = {OP_NONE, TY_NONE, take_cast},
    [CODE_EXTRACT_ELEMENT] = {OP_EXTRACTELEMENT, TY_NONE, take_vector_operation},
    [CODE_INSERT_ELEMENT] = {OP_INSERTELEMENT, TY_NONE, take_vector_operation},
    [CODE_SHUFFLE] = {OP_SHUFFLEVECTOR, TY_NONE, take_vector_operation},
    [CODE_OLD_COMPARE] = {OP_NONE, TY_NONE, take_binary},
    [CODE_RET] = {OP_RET, TY_VOID, take_return},
    [CODE_BR] = {OP_BR, TY_VOID, take_branch},
    [CODE_SWITCH] = {OP_SWITCH, TY_VOID, take_switch},
    [CODE_UNREACHABLE] = {OP_UNREACHABLE, TY_VOID, NULL},
    [CODE_PHI] = {OP_PHI, TY_NONE, take_phi},
    [CODE_ALLOCA] = {OP_ALLOCA, TY_NONE, take_alloca},
    [CODE_LOAD] = {OP_LOAD, TY_NONE, take_load_or_store},
    [CODE_EXTRACT_VALUE] = {OP_EXTRACTVALUE, TY_NONE, take_member_access},
    [CODE_INSERT_VALUE] = {OP_INSERTVALUE, TY_NONE, take_member_access},
    [CODE_COMPARE] = {OP_NONE, TY_NONE, take_binary},
    [CODE_SELECT] = {OP_SELECT, TY_NONE, take_select},
    [CODE_CALL] = {OP_CALL, TY_NONE, NULL},
    [CODE_FENCE] = {OP_FENCE, TY_VOID, take_fence},
    [CODE_ATOMIC_RMW] = {OP_ATOMICRMW, TY_NONE, take_atomic_rmw},
    [CODE_ATOMIC_LOAD] = {OP_LOAD, TY_NONE, take_load_or_store},
    [CODE_GEP] = {OP_GEP, TY_NONE, take_address},
    [CODE_STORE] = {OP_STORE, TY_VOID, take_load_or_store},
    [CODE_ATOMIC_STORE] = {OP_STORE, TY_VOID, take_load_or_store},
    [CODE_COMPARE_EXCHANGE] = {OP_CMPXCHG, TY_NONE, take_compare_exchange},
};

Inst take_instruction(Reader *r, Record *record, CallDetails *details) {
    uint32_t code = record->code;
    if (code >= COUNT(forms) || (!forms[code].op && !forms[code].take))
        refuse_under("Instr.Allowed", record, "DXIL has no instruction of the kind with code %u", code);
    Inst inst = {.op = forms[code].op, .type = forms[code].type};
    inst.arg = NEW_UNINITIALISED(r->m->arena, Value, fields_left(record)); /* each takes a field at least */
    if (code == CODE_CALL) take_call(r, record, &inst, details);
    if (forms[code].take) forms[code].take(r, record, &inst);
    if (fields_left(record)) refuse(record, "an instruction's record has too many fields");
    settle_type(r, record, &inst);
    return inst;
}

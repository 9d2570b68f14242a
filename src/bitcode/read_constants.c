/* A constants block. A constant may name one that comes later, so those with operands are made after the rest. */
#include "bitcode/reader.h"

typedef struct {
    Record record;
    TypeId type;
} Deferred;

typedef struct {
    Reader *r;
    uint32_t first; /* the number of the block's first value */
    VEC(Deferred) deferred;
    U32Vec deferred_index; /* for each of the block's values */
} ConstantReader;

/* One constant with operands, while it is made. */
typedef struct {
    ConstantReader *c;
    Record record;
    unsigned level; /* of the recursion */
    Inst inst;
    Slot made;
} Expression;

static const Slot *resolve(ConstantReader *c, uint32_t number, unsigned level);

static void take_operand(Expression *e) {
    uint32_t number = take_below(&e->record, e->c->r->values.count, "a constant's operand");
    const Slot *operand = resolve(e->c, number, e->level + 1);
    if (ir_inst(e->c->r->m, operand->id)->op == OP_PARAMETER) refuse(&e->record, "a constant is made of a parameter");
    add_to_tree(&e->record, &e->made, operand);
    e->inst.arg[e->inst.count++] = operand->id;
}

static void take_typed_operand(Expression *e) {
    TypeId type = take_type(e->c->r, &e->record);
    take_operand(e);
    if (ir_type_of(e->c->r->m, e->inst.arg[e->inst.count - 1]) != type)
        refuse(&e->record, "a constant's operand does not have the type that is stated for it");
}

/* Bit N of `typed` says that a type comes before operand N. */
static void take_operands(Expression *e, Op op, unsigned count, unsigned typed) {
    e->inst.op = (uint8_t)op;
    for (unsigned i = 0; i < count; i++) {
        if (typed >> i & 1)
            take_typed_operand(e);
        else
            take_operand(e);
    }
}

static void take_operator(Expression *e) {
    uint64_t code = take(&e->record);
    if (e->record.code == CONSTANT_CAST) {
        take_operands(e, cast_op_of(&e->record, code), 1, 1);
        return;
    }
    take_operands(e, OP_NONE, 2, 0);
    e->inst.op = binary_op_of(e->c->r, &e->record, code, e->inst.arg[0]);
    take_operator_flags(&e->record, &e->inst);
}

static void take_address(Expression *e) {
    const Module *m = e->c->r->m;
    TypeId source = fields_left(&e->record) % 2 ? take_type(e->c->r, &e->record) : TY_NONE;
    e->inst.op = OP_GEP;
    e->inst.flags = e->record.code == CONSTANT_INBOUNDS_GEP ? FLAG_INBOUNDS : 0;
    do take_typed_operand(e);
    while (fields_left(&e->record));
    if (source && source != ir_type(m, ir_type_of(m, e->inst.arg[0]))->element)
        refuse(&e->record, "getelementptr's pointer does not point to the type that is stated");
}

static void take_aggregate(Expression *e) {
    TypeKind kind = ir_type(e->c->r->m, e->inst.type)->kind;
    if (kind < KIND_ARRAY || kind > KIND_STRUCT) refuse(&e->record, "a constant has elements, but its type has none");
    e->inst.op = OP_AGGREGATE;
    while (fields_left(&e->record)) take_operand(e);
}

static void take_expression(Expression *e) {
    switch (e->record.code) {
    case CONSTANT_AGGREGATE: take_aggregate(e); break;
    case CONSTANT_BINARY:
    case CONSTANT_CAST: take_operator(e); break;
    case CONSTANT_GEP:
    case CONSTANT_INBOUNDS_GEP: take_address(e); break;
    case CONSTANT_SELECT: take_operands(e, OP_SELECT, 3, 0); break;
    case CONSTANT_EXTRACT_ELEMENT: take_operands(e, OP_EXTRACTELEMENT, 2, 1 | 2); break;
    case CONSTANT_INSERT_ELEMENT: take_operands(e, OP_INSERTELEMENT, 3, 4); break;
    case CONSTANT_SHUFFLE: take_operands(e, OP_SHUFFLEVECTOR, 3, 0); break;
    case CONSTANT_RESIZING_SHUFFLE: take_operands(e, OP_SHUFFLEVECTOR, 3, 1); break;
    case CONSTANT_COMPARE:
        take_operands(e, OP_NONE, 2, 1);
        take_predicate(&e->record, &e->inst);
        break;
    default: refuse(&e->record, "DXIL has no constant of the kind with code %u", e->record.code);
    }
}

static const Slot *resolve(ConstantReader *c, uint32_t number, unsigned level) {
    Module *m = c->r->m;
    Slot *slot = &c->r->values.items[number];
    if (slot->id) return slot;
    const Deferred *deferred = &c->deferred.items[c->deferred_index.items[number - c->first]];
    Expression e = {c, deferred->record, level, .inst.type = deferred->type};
    if (slot->depth) refuse(&e.record, "a constant contains itself");
    if (level > BITCODE_MAX_NESTING)
        refuse(&e.record, "a constant is past the limit of %d levels of nesting", BITCODE_MAX_NESTING);
    slot->depth = 1; /* marks it as under way */
    e.inst.arg = NEW_UNINITIALISED(m->arena, Value, fields_left(&e.record));
    take_expression(&e);
    settle_type(c->r, &e.record, &e.inst);
    e.made.id = e.inst.op == OP_AGGREGATE ? ir_aggregate(m, e.inst.type, e.inst.arg, e.inst.count)
                                          : ir_const_expression(m, e.inst);
    *slot = e.made;
    return slot;
}

/* An array or vector of plain numbers. */
static Slot take_data(Reader *r, Record *record, TypeId type) {
    const IrType *sequence = ir_type(r->m, type);
    TypeId element = sequence->element;
    uint32_t count = fields_left(record) + (record->code == CONSTANT_TERMINATED_STRING);
    if ((sequence->kind != KIND_ARRAY && sequence->kind != KIND_VECTOR) || !type_is_scalar(element) ||
        sequence->count != count)
        refuse(record, "a list of numbers does not fit its type");
    Slot made = {0};
    Value *elements = NEW_UNINITIALISED(r->m->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        add_to_tree(record, &made, &(Slot){0});
        elements[i] = ir_const(r->m, element, take_optional(record));
    }
    made.id = ir_aggregate(r->m, type, elements, count);
    return made;
}

static Slot take_number(Reader *r, Record *record, TypeId type) {
    bool integer = record->code == CONSTANT_INTEGER;
    if (ir_type(r->m, type)->kind != (integer ? KIND_INT : KIND_FLOAT))
        refuse(record, "a number does not fit its type");
    return (Slot){.id = ir_const(r->m, type, integer ? take_signed(record) : take(record))};
}

static Slot defer(ConstantReader *c, const Record *record, TypeId type) {
    Deferred deferred = {*record, type};
    deferred.record.next = COPY_ARRAY(c->r->m->arena, uint64_t, record->next, fields_left(record));
    deferred.record.end = deferred.record.next + fields_left(record);
    VEC_PUSH(c->r->m->arena, &c->deferred, deferred);
    return (Slot){0};
}

static Slot take_constant(ConstantReader *c, Record *record, TypeId type) {
    switch (record->code) {
    case CONSTANT_NULL: return (Slot){.id = ir_zero(c->r->m, type)};
    case CONSTANT_UNDEF: return (Slot){.id = ir_undef(c->r->m, type)};
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: return take_number(c->r, record, type);
    case CONSTANT_STRING:
    case CONSTANT_TERMINATED_STRING:
    case CONSTANT_DATA: return take_data(c->r, record, type);
    default: return defer(c, record, type);
    }
}

void read_constants(Reader *r, BitBlock *block) {
    ConstantReader c = {.r = r, .first = r->values.count};
    TypeId type = TY_I32;
    for (Record record; bits_next_record(block, &record);) {
        if (record.code == CONSTANT_SET_TYPE) {
            type = take_value_type(r, &record);
            continue;
        }
        VEC_PUSH(r->m->arena, &c.deferred_index, c.deferred.count);
        Slot slot = take_constant(&c, &record, type);
        VEC_PUSH(r->m->arena, &r->values, slot);
    }
    for (uint32_t number = c.first; c.deferred.count && number < r->values.count; number++) resolve(&c, number, 0);
}

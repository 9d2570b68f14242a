/* Local, shared and constant memory, and pointers into it. */
#include "api/builder/state.h"

_Static_assert((int)DXILC_ATOMIC_AND == RMW_AND && (int)DXILC_ATOMIC_UMIN == RMW_UMIN, "the IR's numbers");

enum { MAX_TABLE_LENGTH = 1 << 20 };

static uint32_t make_local(dxilc_builder *b, const Arguments *args) {
    return give_value(b, ir_alloca(b->ir, memory_type_of_id(b, args->type, "the type")));
}

static Global *add_global(dxilc_builder *b, const char *purpose, TypeId type, TypeId part, AddressSpace space) {
    Global *global = ir_add_global(b->m, str_format(b->m->arena, "%s.%u", purpose, b->m->globals.count), type, space);
    global->symbol.alignment = (uint8_t)encode_alignment(alignment_of(b, part));
    global->symbol.linkage = LINKAGE_INTERNAL;
    return global;
}

static uint32_t make_shared(dxilc_builder *b, const Arguments *args) {
    TypeId type = memory_type_of_id(b, args->type, "the type");
    Global *global = add_global(b, "shared", type, type, SPACE_GROUPSHARED);
    global->initialiser = ir_undef(b->m, type);
    return give_constant(b, global->symbol.value);
}

static uint32_t make_table(dxilc_builder *b, const Arguments *args) {
    const dxilc_value *given = args->data;
    TypeId element = memory_type_of_id(b, args->type, "the element");
    if (!type_is_scalar(element)) MISUSE(b, "the element must be a scalar, not %s", type_text(b, element));
    require_range(b, args->count, 1, MAX_TABLE_LENGTH, "the count");
    require_list(b, given, args->count, MAX_TABLE_LENGTH, "constants");
    uint32_t count = (uint32_t)args->count;
    Value *constants = NEW_UNINITIALISED(b->m->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        constants[i] = value_of(b, given[i], element, "a constant");
        if (!ir_is_const(b->m, constants[i])) MISUSE(b, "element %u is not a constant", i);
    }
    Global *global = add_global(b, "table", type_array(&b->m->types, element, count), element, SPACE_PRIVATE);
    global->constant = true;
    global->initialiser = ir_aggregate(b->m, global->type, constants, count);
    return give_constant(b, global->symbol.value);
}

static TypeId pointee_of(const Module *m, Value pointer) { return ir_type(m, ir_type_of(m, pointer))->element; }

static Value pointer_of(dxilc_builder *b, dxilc_value id) {
    Value pointer = value_of(b, id, TY_NONE, "the pointer");
    TypeId type = ir_type_of(b->m, pointer);
    if (ir_type(b->m, type)->kind != KIND_POINTER) MISUSE(b, "%s is not a pointer", type_text(b, type));
    return pointer;
}

/* The validator and the optimiser want one getelementptr from the start of the memory, not a chain of them. */
static Value extend_address(dxilc_builder *b, Value pointer, Value index) {
    Inst base = *ir_inst(b->m, pointer);
    if (base.op != OP_GEP) return ir_element(b->ir, pointer, index);
    Value *indices = NEW_UNINITIALISED(b->m->arena, Value, base.count);
    memcpy(indices, base.arg + 1, (base.count - 1) * sizeof *indices);
    indices[base.count - 1] = index;
    return ir_gep(b->ir, base.arg[0], indices, base.count);
}

static uint32_t emit_member(dxilc_builder *b, const Arguments *args) {
    Value pointer = pointer_of(b, args->x), index = value_of(b, args->y, TY_I32, "the index");
    IrType whole = *ir_type(b->m, pointee_of(b->m, pointer));
    if (whole.kind != KIND_ARRAY && whole.kind != KIND_STRUCT)
        MISUSE(b, "%s is not an array or a struct", type_text(b, pointee_of(b->m, pointer)));
    bool literal = is_given_as_constant(b, args->y);
    if (literal) require_range(b, ir_bits(b->m, index), 0, whole.count - 1, "the index");
    if (!literal && whole.kind == KIND_STRUCT) MISUSE(b, "the index of a struct's member must be a constant");
    return give_value(b, extend_address(b, pointer, index));
}

static Value place_of_number(dxilc_builder *b, dxilc_value id, bool writing) {
    Value pointer = pointer_of(b, id);
    if (!type_is_scalar(lane_type(b->m, pointee_of(b->m, pointer))))
        MISUSE(b, "the pointer leads to a whole %s: pick a part with dxilc_member",
               type_text(b, pointee_of(b->m, pointer)));
    const Inst *root = ir_inst(b->m, ir_pointer_root(b->m, pointer));
    if (writing && ((root->op == OP_GLOBAL && root->global->constant) || dx_is(root, DX_GetMeshPayload)))
        MISUSE(b, "this memory is read-only");
    return pointer;
}

static uint32_t emit_load(dxilc_builder *b, const Arguments *args) {
    return give_value(b, ir_load(b->ir, place_of_number(b, args->y, false)));
}

static uint32_t emit_store(dxilc_builder *b, const Arguments *args) {
    Value pointer = place_of_number(b, args->y, true);
    ir_store(b->ir, pointer, value_of(b, args->x, pointee_of(b->m, pointer), "x"));
    return 0;
}

static Value atomic_place_of(dxilc_builder *b, dxilc_value id) {
    Value pointer = pointer_of(b, id);
    IrType type = *ir_type(b->m, ir_type_of(b->m, pointer));
    if (type.count == SPACE_PRIVATE || (type.element != TY_I32 && type.element != TY_I64))
        MISUSE(b, "the pointer must lead to an i32 or i64 in shared memory or a node's record");
    return pointer;
}

static uint32_t emit_atomic(dxilc_builder *b, const Arguments *args) {
    if (args->op > RMW_UMIN || args->op == RMW_SUB || args->op == RMW_NAND)
        MISUSE(b, "%u is not an atomic operator", args->op);
    Value pointer = atomic_place_of(b, args->y), x = value_of(b, args->x, pointee_of(b->m, pointer), "x");
    return give_value(b, ir_atomic_rmw(b->ir, (RmwOp)args->op, pointer, x));
}

static uint32_t emit_compare_exchange(dxilc_builder *b, const Arguments *args) {
    Value pointer = atomic_place_of(b, args->y);
    Value expected = value_of(b, args->z, pointee_of(b->m, pointer), "the expected value");
    Value x = value_of(b, args->x, pointee_of(b->m, pointer), "x");
    return give_value(b, ir_compare_exchange(b->ir, pointer, expected, x));
}

dxilc_value dxilc_local(dxilc_builder *b, dxilc_type type) { return EMIT(make_local, .type = type); }

dxilc_value dxilc_shared(dxilc_builder *b, dxilc_type type) { return DECLARE(make_shared, .type = type); }

dxilc_value dxilc_table(dxilc_builder *b, dxilc_type element, const dxilc_value *constants, size_t count) {
    return DECLARE(make_table, .type = element, .data = constants, .count = count);
}

dxilc_value dxilc_member(dxilc_builder *b, dxilc_value pointer, dxilc_value index) {
    return EMIT(emit_member, .x = pointer, .y = index);
}

dxilc_value dxilc_load(dxilc_builder *b, dxilc_value pointer) { return EMIT(emit_load, .y = pointer); }

void dxilc_store(dxilc_builder *b, dxilc_value pointer, dxilc_value x) { EMIT(emit_store, .x = x, .y = pointer); }

dxilc_value dxilc_atomic(dxilc_builder *b, dxilc_atomic_operator op, dxilc_value pointer, dxilc_value x) {
    return EMIT(emit_atomic, .op = op, .x = x, .y = pointer);
}

dxilc_value dxilc_compare_exchange(dxilc_builder *b, dxilc_value pointer, dxilc_value expected, dxilc_value x) {
    return EMIT(emit_compare_exchange, .x = x, .y = pointer, .z = expected);
}

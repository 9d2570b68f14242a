#include "lower/payload.h"

#include "base/buffer.h"

/* DXIL's arrays have one dimension, so arrays, matrices and vectors of any depth become one row of their base. */
static const DataType *base_of(const DataType *type) {
    while (type->kind != DATA_SCALAR && type->kind != DATA_STRUCT) type = type->element;
    return type;
}

static TypeId stored_type(Module *m, const DataType *type) {
    if (type->kind == DATA_STRUCT) return payload_struct(m, type);
    if (type->kind == DATA_SCALAR) return type->scalar == TY_I1 ? TY_I32 : type->scalar;
    const DataType *base = base_of(type);
    return type_array(&m->types, stored_type(m, base), type->scalars / MAX(base->scalars, 1));
}

TypeId payload_struct(Module *m, const DataType *type) {
    enum { MAX_PAYLOAD_SCALARS = 1 << 16, MAX_PAYLOAD_TYPES = 1 << 16 };
    if (type->scalars > MAX_PAYLOAD_SCALARS || m->types.count > MAX_PAYLOAD_TYPES)
        job_fail(m->job, JOB_BAD_INPUT, NO_SPAN, "a payload may have at most %d scalars", MAX_PAYLOAD_SCALARS);
    uint32_t count = type->kind == DATA_STRUCT ? type->count : 1;
    TypeId *members = NEW_UNINITIALISED(m->arena, TypeId, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = stored_type(m, type->kind == DATA_STRUCT ? type->members[i].type : type);
    Buffer name = {.arena = m->arena};
    buffer_text(&name, "struct.Payload");
    buffer_decimal(&name, m->types.count);
    return type_named_struct(&m->types, buffer_to_str(&name), members, count);
}

Value payload_pointer(const Place *payload) { return *(const Value *)payload->root->user; }

static Value address(Lower *l, const Place *place) {
    Value *indices = NEW_UNINITIALISED(l->arena, Value, place->depth + 2);
    uint32_t count = 0;
    const DataType *type = place->root->type;
    indices[count++] = ir_i32(l->m, 0);
    if (type->kind != DATA_STRUCT) indices[count++] = ir_i32(l->m, 0);
    bool in_row = false;
    for (uint32_t i = 0; i < place->depth; i++) {
        Value step = place->path[i];
        bool is_member = type->kind == DATA_STRUCT;
        if (in_row && !is_member) {
            count--;
            step = ir_add(l->b, ir_mul(l->b, indices[count], ir_i32(l->m, type->count)), step);
        }
        indices[count++] = step;
        in_row = !is_member;
        type = data_part(type, is_member ? (uint32_t)ir_bits(l->m, step) : 0);
    }
    return ir_gep(l->b, payload_pointer(place), indices, count);
}

static Value load(Lower *l, const Place *place) {
    Value stored = ir_load(l->b, address(l, place));
    return place->type->scalar == TY_I1 ? ir_compare(l->b, ICMP_NE, stored, ir_i32(l->m, 0)) : stored;
}

static void store(Lower *l, const Place *place, Value scalar) {
    if (place->type->scalar == TY_I1) scalar = ir_cast(l->b, OP_ZEXT, scalar, TY_I32);
    ir_store(l->b, address(l, place), scalar);
}

Place place_payload(Lower *l, const DataType *type, Value pointer) {
    static const RootAccess access = {load, store, address};
    return place_custom(l, type, &access, COPY_ARRAY(l->arena, Value, &pointer, 1));
}

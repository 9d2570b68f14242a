/* WGSL's types and constants as the lowering layer and reflection take them. */
#include "wgsl/emit_state.h"

static ComponentType component_of(Emitter *e, WgslScalarKind scalar) {
    static const uint8_t components[] = {
        [WGSL_BOOL] = COMP_I1, [WGSL_I32] = COMP_I32, [WGSL_U32] = COMP_U32, [WGSL_F32] = COMP_F32,
        [WGSL_F16] = COMP_F16, [WGSL_I64] = COMP_I64, [WGSL_U64] = COMP_U64, [WGSL_F64] = COMP_F64,
        [WGSL_I16] = COMP_I16, [WGSL_U16] = COMP_U16,
    };
    if (wgsl_bit_width(scalar) == 16) ir_use_native_16_bit_layout(e->l->m);
    return components[scalar];
}

static const DataType *convert_struct(Emitter *e, const WgslType *type) {
    DataMember *members = NEW_UNINITIALISED(e->l->arena, DataMember, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const WgslMember *member = &type->structure->members[i];
        members[i] = (DataMember){.type = emit_type(e, member->type), .offset = member->offset};
    }
    return data_struct(e->l->arena, members, type->count);
}

static const DataType *convert_type(Emitter *e, const WgslType *type) {
    Arena *arena = e->l->arena;
    switch (type->kind) {
    case WGSL_TYPE_MATRIX:
        return data_matrix(arena, component_of(e, type->scalar), type->count, type->element->count, type->stride,
                           false);
    case WGSL_TYPE_ARRAY:
        return data_array(arena, emit_type(e, type->element), wgsl_count(e->pipeline, type), type->stride);
    case WGSL_TYPE_STRUCT: return convert_struct(e, type);
    case WGSL_TYPE_ATOMIC: return emit_type(e, type->element);
    case WGSL_TYPE_BUFFER: return data_array(arena, data_scalar(COMP_U32), 0, 4);
    default: return data_vector(component_of(e, type->scalar), type->count);
    }
}

const DataType *emit_type(Emitter *e, const WgslType *type) {
    const DataType *known = e->types[type->id];
    return known ? known : (e->types[type->id] = convert_type(e, type));
}

static const SourceLayout *member_layouts(Emitter *e, const WgslType *type) {
    SourceLayout *members = NEW_UNINITIALISED(e->l->arena, SourceLayout, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const WgslMember *member = &type->structure->members[i];
        members[i] = *emit_layout(e, member->type);
        members[i].name = member->name;
        members[i].offset = member->offset;
    }
    return members;
}

const SourceLayout *emit_layout(Emitter *e, const WgslType *type) {
    if (!e->layouts) e->layouts = NEW_ARRAY(e->l->arena, SourceLayout *, e->pipeline->module->type_count);
    if (e->layouts[type->id]) return e->layouts[type->id];
    SourceLayout *layout = e->layouts[type->id] = NEW(e->l->arena, SourceLayout);
    layout->type_name = str_from(wgsl_type_name(e->l->arena, type));
    layout->size = type->size;
    if (type->kind == WGSL_TYPE_ARRAY || type->kind == WGSL_TYPE_MATRIX) {
        layout->length = type->count;
        layout->stride = type->stride;
    }
    if (type->kind == WGSL_TYPE_ARRAY || type->kind == WGSL_TYPE_STRUCT) {
        layout->members = type->kind == WGSL_TYPE_ARRAY ? emit_layout(e, type->element) : member_layouts(e, type);
        layout->member_count = type->kind == WGSL_TYPE_ARRAY ? 1 : type->count;
    }
    return layout;
}

static Value literal_of(Module *m, TypeId type, WgslScalar scalar) {
    if (type == TY_I32) return ir_i32(m, (uint32_t)scalar.u);
    return type_is_float(type) ? ir_float(m, type, scalar.f) : ir_const(m, type, scalar.u);
}

Value emit_literal(Emitter *e, WgslScalarKind kind, WgslScalar scalar) {
    return literal_of(e->l->m, emit_type(e, wgsl_scalar(kind))->scalar, scalar);
}

static void fill_literals(Module *m, const DataType *type, const WgslScalar *scalars, Value *out) {
    if (type->scalar) {
        for (uint32_t i = 0; i < type->scalars; i++) out[i] = literal_of(m, type->scalar, scalars[i]);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        uint32_t first = data_first_scalar(type, i);
        fill_literals(m, data_part(type, i), scalars + first, out + first);
    }
}

static Val new_constant(Emitter *e, const DataType *type, const WgslScalar *scalars) {
    Value *out;
    Val constant = val_new(e->l, type, &out);
    fill_literals(e->l->m, type, scalars, out);
    return constant;
}

/* Every use of one array shares its tables. */
Val emit_constant(Emitter *e, const WgslType *type, const WgslScalar *scalars) {
    const DataType *data = emit_type(e, type);
    if (!scalars) return val_zero(e->l, data);
    if (data->kind <= DATA_MATRIX) return new_constant(e, data, scalars);
    uint64_t key = hash_mix((uintptr_t)scalars, type->id);
    uint32_t known = int_map_get(&e->constant_index, key);
    if (known) {
        KnownConstant old = e->constants.items[known - 1];
        if (old.scalars == scalars && old.value.type == data) return old.value;
    }
    Val constant = val_keep(e->l, new_constant(e, data, scalars));
    VEC_PUSH(e->l->arena, &e->constants, (KnownConstant){scalars, constant});
    int_map_set(e->l->arena, &e->constant_index, key, e->constants.count);
    return constant;
}

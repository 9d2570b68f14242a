#include "lower/data.h"

#define NUMBERS(name, ir_type, bytes, n)                                                                 \
    {                                                                                                    \
        (n) > 1 ? DATA_VECTOR : DATA_SCALAR, COMP_##name, ir_type, false, n, bytes, (n) * (bytes), n, n, \
            &vectors[COMP_##name - COMP_I1][0], NULL                                                     \
    }
#define VECTORS(...) \
    { NUMBERS(__VA_ARGS__, 1), NUMBERS(__VA_ARGS__, 2), NUMBERS(__VA_ARGS__, 3), NUMBERS(__VA_ARGS__, 4) }

static const DataType vectors[COMP_F64][4] = {
    VECTORS(I1, TY_I1, 4),   VECTORS(I16, TY_I16, 2), VECTORS(U16, TY_I16, 2), VECTORS(I32, TY_I32, 4),
    VECTORS(U32, TY_I32, 4), VECTORS(I64, TY_I64, 8), VECTORS(U64, TY_I64, 8), VECTORS(F16, TY_F16, 2),
    VECTORS(F32, TY_F32, 4), VECTORS(F64, TY_F64, 8),
};

static uint32_t saturated(uint64_t n) { return (uint32_t)MIN(n, UINT32_MAX); }

const DataType *data_vector(ComponentType component, uint32_t count) {
    return &vectors[component - COMP_I1][count - 1];
}

static DataType *repeated(Arena *arena, DataKind kind, const DataType *element, uint32_t count, uint32_t stride) {
    DataType *type = COPY_ARRAY(arena, DataType, element, 1);
    type->kind = (uint8_t)kind;
    type->count = count;
    type->stride = stride;
    type->size = saturated(count ? (uint64_t)(count - 1) * stride + element->size : MAX(stride, element->size));
    type->scalars = count ? saturated((uint64_t)count * element->scalars) : UINT32_MAX;
    type->strands = kind == DATA_ARRAY ? element->strands : type->scalars;
    type->has_array = kind == DATA_ARRAY;
    type->element = element;
    type->members = NULL;
    return type;
}

const DataType *data_matrix(Arena *arena, ComponentType component, uint32_t columns, uint32_t rows, uint32_t stride,
                            bool row_major) {
    const DataType *scalar = data_scalar(component);
    if (!row_major) return repeated(arena, DATA_MATRIX, data_vector(component, rows), columns, stride);
    return repeated(arena, DATA_MATRIX, repeated(arena, DATA_VECTOR, scalar, rows, stride), columns, scalar->size);
}

const DataType *data_array(Arena *arena, const DataType *element, uint32_t count, uint32_t stride) {
    return repeated(arena, DATA_ARRAY, element, count, stride);
}

const DataType *data_struct(Arena *arena, DataMember *members, uint32_t count) {
    DataType *type = NEW(arena, DataType);
    *type = (DataType){.kind = DATA_STRUCT, .count = count, .members = members};
    for (DataMember *member = members; member < members + count; member++) {
        member->first_scalar = type->scalars;
        member->first_strand = type->strands;
        type->scalars = saturated((uint64_t)type->scalars + member->type->scalars);
        type->strands = saturated((uint64_t)type->strands + member->type->strands);
        type->size = MAX(type->size, saturated((uint64_t)member->offset + member->type->size));
        type->has_array |= member->type->has_array;
    }
    return type;
}

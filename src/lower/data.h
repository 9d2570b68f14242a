/* The types of plain data in a source language, each with its layout in a buffer. They need no Module and never change,
 * so compiles can share them. Layouts matter only in uniform and storage buffers: elsewhere pass zeros. */
#ifndef DXILC_LOWER_DATA_H
#define DXILC_LOWER_DATA_H

#include "signature/signature.h"

typedef enum { DATA_SCALAR, DATA_VECTOR, DATA_MATRIX, DATA_ARRAY, DATA_STRUCT } DataKind;

typedef struct DataType DataType;

typedef struct {
    const DataType *type;
    uint32_t offset;                     /* in bytes */
    uint32_t first_scalar, first_strand; /* data_struct sets these */
} DataMember;

struct DataType {
    uint8_t kind;
    uint8_t component; /* ComponentType of its scalars, with COMP_I1 for bool; COMP_INVALID if a struct is involved */
    uint8_t scalar;    /* the TypeId of that component */
    bool has_array;
    uint32_t count;   /* of components, columns, elements or members; 1 for a scalar, 0 for a runtime-sized array */
    uint32_t stride;  /* bytes between components, columns or elements */
    uint32_t size;    /* bytes up to the end of its last scalar. This and the next two stop at UINT32_MAX */
    uint32_t scalars; /* in all, columns before rows; UINT32_MAX with a runtime-sized array */
    uint32_t strands; /* its scalars if each array had one element */
    const DataType *element;
    const DataMember *members;
};

/* A scalar for a count of 1, else a tightly packed vector of up to 4. For COMP_I1 to COMP_F64. */
const DataType *data_vector(ComponentType component, uint32_t count);
static inline const DataType *data_scalar(ComponentType component) { return data_vector(component, 1); }

/* `stride` is between columns, or between rows where the layout is row-major. */
const DataType *data_matrix(Arena *arena, ComponentType component, uint32_t columns, uint32_t rows, uint32_t stride,
                            bool row_major);
const DataType *data_array(Arena *arena, const DataType *element, uint32_t count, uint32_t stride);
const DataType *data_struct(Arena *arena, DataMember *members, uint32_t count); /* keeps `members` */

static inline const DataType *data_part(const DataType *type, uint32_t index) {
    return type->kind == DATA_STRUCT ? type->members[index].type : type->element;
}

static inline uint32_t data_first_scalar(const DataType *type, uint32_t index) {
    return type->kind == DATA_STRUCT ? type->members[index].first_scalar : index * type->element->scalars;
}

static inline uint32_t data_offset(const DataType *type, uint32_t index) {
    return type->kind == DATA_STRUCT ? type->members[index].offset : index * type->stride;
}

static inline bool data_is_signed(const DataType *type) {
    return type->component == COMP_I32 || type->component == COMP_I16 || type->component == COMP_I64;
}

static inline bool data_is_float(const DataType *type) { return type_is_float(type->scalar); }

#endif

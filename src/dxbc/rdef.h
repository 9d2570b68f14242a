/* The RDEF part: the HLSL names and layouts of a shader's resources. A damaged part fails the job. */
#ifndef DXILC_DXBC_RDEF_H
#define DXILC_DXBC_RDEF_H

#include "dxbc/program.h"

typedef struct {
    Job *job;
    const Container *container;
    const Part *part; /* NULL if the shader was stripped; both counts are then 0 */
    uint32_t model;
    uint32_t buffer_count, binding_count;
    Str creator;
    uint64_t types_read;
} Rdef;

/* D3D_SHADER_INPUT_TYPE. */
typedef enum {
    INPUT_CBUFFER,
    INPUT_TBUFFER,
    INPUT_TEXTURE,
    INPUT_SAMPLER,
    INPUT_UAV_TYPED,
    INPUT_STRUCTURED,
    INPUT_UAV_STRUCTURED,
    INPUT_RAW,
    INPUT_UAV_RAW,
    INPUT_UAV_APPEND,
    INPUT_UAV_CONSUME,
    INPUT_UAV_COUNTED,
    INPUT_KIND_COUNT,
} RdefInput;

typedef struct {
    Str name;
    RdefInput kind;
    RegisterFile file;
    uint32_t return_type, dimension, sample_count, components;
    uint32_t first_register, count, space; /* a count of 0 is unbounded */
    uint32_t id;
    bool compares;
} RdefBinding;

enum { BUFFER_CONSTANT, BUFFER_TEXTURE, BUFFER_INTERFACES, BUFFER_ELEMENT };

typedef struct {
    Str name;
    uint32_t kind, size, variable_count, variables_at;
} RdefBuffer;

enum { SHAPE_SCALAR, SHAPE_VECTOR, SHAPE_ROW_MAJOR, SHAPE_COLUMN_MAJOR, SHAPE_OBJECT, SHAPE_STRUCT };

typedef struct {
    Str name; /* as HLSL has it, without an array's length: "float4x4", "Light" */
    uint32_t shape, rows, columns, component_size;
    uint32_t length; /* 0 unless it is an array */
    uint32_t member_count, members_at;
    uint32_t depth;
} RdefType;

/* A buffer's variable, or a struct's member, which has no size or default. */
typedef struct {
    Str name;
    RdefType type;
    uint32_t offset, size;
    bool is_used;
    Bytes default_value;
} RdefVariable;

Rdef rdef_open(Job *job, const Container *container);
RdefBinding rdef_binding(const Rdef *rdef, uint32_t position);
RdefBuffer rdef_buffer(const Rdef *rdef, uint32_t position);
RdefVariable rdef_variable(Rdef *rdef, const RdefBuffer *buffer, uint32_t position);
RdefVariable rdef_member(Rdef *rdef, const RdefType *parent, uint32_t position);

#endif

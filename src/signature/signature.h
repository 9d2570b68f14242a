/* The values that pass between stages: what each semantic means at each point, and where it lies in the registers.
 * Every enum here but Conflict has DXIL's own numbers. */
#ifndef DXILC_SIGNATURE_SIGNATURE_H
#define DXILC_SIGNATURE_SIGNATURE_H

#include "base/str.h"
#include "base/vec.h"
#include "ir/dx_ops.h"

typedef enum {
    SEM_ARBITRARY,
    SEM_VERTEX_ID,
    SEM_INSTANCE_ID,
    SEM_POSITION,
    SEM_RENDER_TARGET_ARRAY_INDEX,
    SEM_VIEWPORT_ARRAY_INDEX,
    SEM_CLIP_DISTANCE,
    SEM_CULL_DISTANCE,
    SEM_OUTPUT_CONTROL_POINT_ID,
    SEM_DOMAIN_LOCATION,
    SEM_PRIMITIVE_ID,
    SEM_GS_INSTANCE_ID,
    SEM_SAMPLE_INDEX,
    SEM_IS_FRONT_FACE,
    SEM_COVERAGE,
    SEM_INNER_COVERAGE,
    SEM_TARGET,
    SEM_DEPTH,
    SEM_DEPTH_LESS_EQUAL,
    SEM_DEPTH_GREATER_EQUAL,
    SEM_STENCIL_REF,
    SEM_DISPATCH_THREAD_ID,
    SEM_GROUP_ID,
    SEM_GROUP_INDEX,
    SEM_GROUP_THREAD_ID,
    SEM_TESS_FACTOR,
    SEM_INSIDE_TESS_FACTOR,
    SEM_VIEW_ID,
    SEM_BARYCENTRICS,
    SEM_SHADING_RATE,
    SEM_CULL_PRIMITIVE,
    SEM_START_VERTEX_LOCATION,
    SEM_START_INSTANCE_LOCATION,
    SEM_INVALID, /* also the count */
} Semantic;

/* Typed resources use these too. */
typedef enum {
    COMP_INVALID,
    COMP_I1,
    COMP_I16,
    COMP_U16,
    COMP_I32,
    COMP_U32,
    COMP_I64,
    COMP_U64,
    COMP_F16,
    COMP_F32,
    COMP_F64,
    COMP_SNORM_F16,
    COMP_UNORM_F16,
    COMP_SNORM_F32,
    COMP_UNORM_F32,
    COMP_SNORM_F64,
    COMP_UNORM_F64,
    COMP_PACKED_S8X32,
    COMP_PACKED_U8X32,
    COMP_COUNT,
} ComponentType;

typedef enum {
    INTERP_UNDEFINED,
    INTERP_CONSTANT,
    INTERP_LINEAR,
    INTERP_LINEAR_CENTROID,
    INTERP_NOPERSPECTIVE,
    INTERP_NOPERSPECTIVE_CENTROID,
    INTERP_LINEAR_SAMPLE,
    INTERP_NOPERSPECTIVE_SAMPLE,
    INTERP_COUNT,
} Interpolation;

static inline bool interpolation_is_per_sample(unsigned mode) {
    return mode == INTERP_LINEAR_SAMPLE || mode == INTERP_NOPERSPECTIVE_SAMPLE;
}

typedef enum {
    POINT_VS_IN,
    POINT_VS_OUT,
    POINT_PC_IN, /* what the patch constant function takes besides patches */
    POINT_HS_IN, /* what the control point function takes besides patches */
    POINT_HS_CP_IN,
    POINT_HS_CP_OUT,
    POINT_PC_OUT,
    POINT_DS_IN,
    POINT_DS_CP_IN,
    POINT_DS_OUT,
    POINT_GS_VERTEX_IN,
    POINT_GS_IN,
    POINT_GS_OUT,
    POINT_PS_IN,
    POINT_PS_OUT,
    POINT_CS_IN,
    POINT_MS_IN,
    POINT_MS_OUT,
    POINT_MS_PRIMITIVE_OUT,
    POINT_AS_IN,
    POINT_INVALID, /* also the count */
} SigPoint;

/* An entry point's signatures, in the order of its metadata. SIG_PATCH also holds a mesh shader's primitives. */
typedef enum { SIG_INPUT, SIG_OUTPUT, SIG_PATCH, SIG_KIND_COUNT } SigKind;

typedef enum {
    PACKING_NONE,
    PACKING_INPUT_ASSEMBLER,
    PACKING_VERTEX,
    PACKING_PATCH_CONSTANT,
    PACKING_TARGET,
} Packing;

typedef enum {
    AS_NOT_AVAILABLE,
    AS_SYSTEM_VALUE,
    AS_SYSTEM_GENERATED,
    AS_ARBITRARY,
    AS_NOT_IN_SIGNATURE, /* an operation reads it */
    AS_NOT_PACKED,       /* an element with no place */
    AS_TARGET,
    AS_TESS_FACTOR,
    AS_SHADOW, /* an operation reads it, yet it needs an element, with no place */
    AS_CLIP_CULL,
} Interpretation;

enum { SIG_MAX_ROWS = 32, SIG_MAX_STREAMS = 4, SIG_MAX_TARGETS = 8, SIG_UNPLACED = -1, SIG_ANY_MODEL = 0xFF };

/* All the clip and cull distances of a stream must lie in two rows. */
enum { SIG_DISTANCE_ROWS = 2, SIG_MAX_DISTANCES = 8 };

static inline bool semantic_is_distance(unsigned semantic) {
    return semantic == SEM_CLIP_DISTANCE || semantic == SEM_CULL_DISTANCE;
}

/* An element's id, which loadInput and storeOutput take, is its position in its signature. */
typedef struct {
    Str name;                /* without the index: "TEXCOORD", "SV_Position" */
    uint32_t index;          /* the semantic index of the first row */
    const uint32_t *indices; /* one for each row, or NULL where they count up from `index` */
    uint32_t rows;
    int32_t start_row; /* SIG_UNPLACED if it has no place; sig_pack sets both */
    int8_t start_col;
    uint8_t cols;
    uint8_t semantic;      /* Semantic; see sig_semantic_at */
    uint8_t type;          /* ComponentType */
    uint8_t interpolation; /* Interpolation */
    uint8_t stream;
    uint8_t usage_mask;   /* the columns that are read or written, counted from the element's first */
    uint8_t dynamic_mask; /* those of them whose row is not a constant */
} SigElement;

typedef struct {
    SigElement *items; /* a VEC */
    uint32_t count, capacity;
    SigPoint point;
} Signature;

static inline uint32_t sig_row_index(const SigElement *e, uint32_t row) {
    return e->indices ? e->indices[row] : e->index + row;
}
static inline bool sig_is_placed(const SigElement *e) {
    return e->start_row != SIG_UNPLACED && e->start_col != SIG_UNPLACED;
}

/* Facts. Each function takes any number, since the numbers may come from a file. */

Str semantic_name(Semantic semantic);          /* "SV_Position"; empty for SEM_ARBITRARY and SEM_INVALID */
Semantic semantic_from_name(Str name);         /* in any case; SEM_INVALID for an unknown name that starts with SV_ */
Str semantic_split(Str text, uint32_t *index); /* "TEXCOORD12" is "TEXCOORD" and 12; no digits is 0 */

unsigned component_bits(ComponentType type); /* 0 for an invalid one */
bool component_is_float(ComponentType type);
TypeId component_ir_type(ComponentType type);       /* TY_NONE for an invalid one */
const char *component_name(ComponentType type);     /* "u32", "unorm_f32" */
const char *interpolation_name(Interpolation mode); /* as HLSL has it: "noperspective centroid"; "" if undefined */

typedef struct {
    char name[8];    /* "VSIn" */
    uint8_t stage;   /* Stage */
    uint8_t kind;    /* SigKind of the signature that holds its elements */
    uint8_t packing; /* Packing */
} SigPointInfo;

const SigPointInfo *sig_point_info(SigPoint point);
SigPoint sig_point_of(Stage stage, SigKind kind); /* POINT_INVALID if the stage has no such signature */

/* `model` is 0x62 for 6.2. SV_PrimitiveID among a geometry shader's vertex inputs counts as being at POINT_GS_IN. */
Interpretation sig_interpretation(Semantic semantic, SigPoint point, unsigned model);
unsigned sig_lowest_model(Semantic semantic, SigPoint point); /* 0x60 or more */

/* The `semantic` of an element with this name: SEM_ARBITRARY where the point treats a system value as one, as with
 * SV_Position among a vertex shader's inputs; SEM_INVALID where the point does not have it. */
Semantic sig_semantic_at(Str name, SigPoint point);

static inline bool sig_needs_place(Interpretation as) {
    return as != AS_NOT_AVAILABLE && as != AS_NOT_IN_SIGNATURE && as != AS_NOT_PACKED && as != AS_SHADOW;
}

/* Isolines, triangles and quads, which are domains 1 to 3, have 2 to 4 edge factors and 0 to 2 inside ones. */
static inline uint32_t sig_factor_rows(Semantic factor, uint32_t domain) {
    return factor == SEM_TESS_FACTOR ? domain + 1 : domain - 1;
}

/* Packing. `native_16bit` is whether 16-bit types are real ones, which cannot share a row with 32-bit ones, and not
 * minimum precision. */

typedef enum {
    PACK_PREFIX_STABLE, /* an element's place depends only on those before it */
    PACK_OPTIMISED,
} PackStrategy;

/* Places every element that needs a place, as DXC does. Returns the first that does not fit, or NULL. */
const SigElement *sig_pack(Arena *arena, Signature *signature, PackStrategy strategy, bool native_16bit);

uint32_t sig_rows_used(const Signature *signature, unsigned stream);

/* Conflicts, for checking places that someone else chose. */

typedef enum {
    CONFLICT_NONE,
    CONFLICT_INDEXED,             /* a system value and an element of several rows share a row */
    CONFLICT_INDEXED_TESS_FACTOR, /* an element of several rows reaches past the tessellation factor beside it */
    CONFLICT_INTERPOLATION,
    CONFLICT_OVERLAP,
    CONFLICT_ORDER, /* left to right, a row holds arbitrary values, system values, then generated ones */
    CONFLICT_OUTSIDE,
    CONFLICT_DATA_WIDTH,
} Conflict;

typedef struct {
    uint8_t taken;     /* a mask of columns */
    uint8_t barred[3]; /* for each rank in the row's order, the free columns that it may not take */
    uint8_t links;     /* whether an element goes on into the rows above and below */
    bool links_fixed;
    uint8_t interpolation, bits;
} SigRow;

/* The registers of one stream. Start one as `SigGrid grid = {.point = point, .native_16bit = ...}`. */
typedef struct {
    SigPoint point;
    bool native_16bit;
    SigRow rows[SIG_MAX_ROWS];
} SigGrid;

/* Takes the element's place if nothing conflicts. Its numbers may come from a file. */
Conflict sig_claim(SigGrid *grid, const SigElement *element);

#endif

/* A stage's inputs and outputs. Between stages, rows follow from locations and built-ins alone, so stages that are
 * compiled apart link. */
#ifndef DXILC_LOWER_INTERFACE_H
#define DXILC_LOWER_INTERFACE_H

#include "lower/lower.h"

/* One location, or one system value. Declare a matrix or an array one location at a time. */
typedef struct {
    SigKind kind;
    Semantic semantic; /* SEM_ARBITRARY for a location, which among a fragment shader's outputs is a target */
    uint32_t index;    /* the location, or the semantic's index */
    ComponentType type;
    uint8_t columns; /* counted from the start of the location: a vec2 at component 1 makes 3 */
    uint8_t rows;    /* 0 is 1; only tessellation factors have more */
    uint8_t stream;
    Interpolation interpolation; /* 0 picks the usual one; it is corrected where DXIL allows only one */
    Str name;                    /* the source's, for messages and reflection */
} Varying;

/* A declared Varying. */
typedef struct {
    uint32_t id;
    uint8_t kind, type; /* SigKind, and the TypeId of its scalars */
    uint8_t columns;    /* writes to later ones do nothing; 0 for an output that is not wanted at all */
    bool is_snorm10;
} Slot;

/* Declaring the same location or system value again gives the same slot, widened if need be. */
Slot lower_declare(Lower *l, Varying varying);

/* These pick the operation that the stage and the slot call for. `row` is a literal, and `vertex` the index of the
 * vertex, control point or primitive where the stage has several, else 0. A bool is an i1 here. */
Value lower_read(Lower *l, Slot slot, uint32_t row, uint32_t column, Value vertex);
void lower_write(Lower *l, Slot slot, uint32_t row, uint32_t column, Value vertex, Value scalar);

/* Declares and writes the position, flipped if the options say so and `feeds_rasteriser`. */
void lower_write_position(Lower *l, const Value xyzw[4], Value vertex, bool feeds_rasteriser);

/* Declares an array of `count` clip or cull distances, and gives the slot and column of one of them. It sets the
 * varying's index, type and columns. */
Slot lower_declare_distance(Lower *l, Varying varying, uint32_t count, uint32_t index, uint32_t *column);

/* A fragment shader may have one with perspective and one without. */
Slot lower_declare_barycentrics(Lower *l, Interpolation interpolation);
static inline bool interpolation_has_perspective(Interpolation mode) {
    return mode == INTERP_LINEAR || mode == INTERP_LINEAR_CENTROID || mode == INTERP_LINEAR_SAMPLE;
}

/* Inputs as WGSL and Vulkan define them. Bools are i1, and the rest i32 or f32. */
typedef enum {
    INPUT_VERTEX_INDEX, /* with the draw's first vertex */
    INPUT_INSTANCE_INDEX,
    INPUT_FRAGMENT_POSITION, /* with 1/w */
    INPUT_FRONT_FACING,
    INPUT_SAMPLE_INDEX,
    INPUT_SAMPLE_POSITION, /* from the pixel's corner */
    INPUT_SAMPLE_MASK,
    INPUT_PRIMITIVE_INDEX,
    INPUT_VIEW_INDEX,
    INPUT_BARYCENTRICS,
    INPUT_LINEAR_BARYCENTRICS,
    INPUT_LOCAL_ID,
    INPUT_LOCAL_INDEX,
    INPUT_GLOBAL_ID,
    INPUT_WORKGROUP_ID,
    INPUT_WORKGROUP_COUNT,
    INPUT_SUBGROUP_SIZE,
    INPUT_SUBGROUP_LANE,
    INPUT_SUBGROUP_ID, /* read these two at the start of the function, since they may need a barrier */
    INPUT_SUBGROUP_COUNT,
} SystemInput;

/* Declares what the input needs, and reads one component. Entry.threads must be set. */
Value lower_system_input(Lower *l, SystemInput input, uint32_t component);

#endif

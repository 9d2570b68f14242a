/* Textures and texel buffers. Nothing here clamps a coordinate. A Value of 0 is an operand left out. */
#ifndef DXILC_LOWER_TEXTURE_H
#define DXILC_LOWER_TEXTURE_H

#include "lower/binding.h"
#include "lower/value.h"

/* For a ResourceKind: the coordinates before the layer, of which a cube has three, and whether a layer follows. */
uint32_t texture_axes(uint32_t kind);
bool texture_has_layers(uint32_t kind);

static inline bool texture_is_cube(uint32_t kind) {
    return kind == RESOURCE_TEXTURE_CUBE || kind == RESOURCE_TEXTURE_CUBE_ARRAY;
}

/* Start from all zero, and fill what the operation has. */
typedef struct {
    Descriptor texture, sampler;
    Value coordinates[4]; /* the axes, then the layer: f32 with a sampler, else i32 */
    Value offset[3];      /* i32 */
    Value level;          /* f32 with a sampler, else i32; in a multisampled texture, the sample */
    Value bias, min_level;
    Value ddx[3], ddy[3];
    Value reference; /* makes it a comparison */
    Value *resident; /* if set, a read puts an i1 here: whether all that it touched was mapped */
} TextureAccess;

/* A read gives the first components of the texel, as many as `result` has, in its width. A texture of 64-bit integers
 * is declared with one COMP_U32, as DXC does it, and is told by the type that is read or written. */
Val texture_sample(Lower *l, const TextureAccess *access, const DataType *result);
Val texture_gather(Lower *l, const TextureAccess *access, uint32_t component, const DataType *result);
Val texture_load(Lower *l, const TextureAccess *access, const DataType *result);
void texture_store(Lower *l, const TextureAccess *access, Val texel);

/* These give the old value. The first serves raw buffers too. */
Value lower_resource_atomic(Lower *l, Value handle, const Value at[3], RmwOp op, Value operand);
Value texture_atomic(Lower *l, const TextureAccess *access, RmwOp op, Value operand);
Value texture_compare_exchange(Lower *l, const TextureAccess *access, Value expected, Value replacement);

/* The level that sampling would use, or without `clamped` the one that it would like. */
Value texture_level_of_detail(Lower *l, const TextureAccess *access, bool clamped);

/* Asks for an axis's size by its number, or one of these. */
enum { TEXTURE_LEVELS = 3, TEXTURE_SAMPLES = 3, TEXTURE_LAYERS };

/* An i32. `level` is an i32, or 0 for the first. */
Value texture_dimension(Lower *l, Descriptor texture, Value level, uint32_t which);

#endif

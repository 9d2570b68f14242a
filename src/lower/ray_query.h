/* Rays and ray queries. A query is an i32 that names it. RayQuery_Proceed, RayQuery_Abort and the two commits take it
 * as they are, and ray flags and kinds of hit have Vulkan's numbers. */
#ifndef DXILC_LOWER_RAY_QUERY_H
#define DXILC_LOWER_RAY_QUERY_H

#include "lower/binding.h"
#include "lower/value.h"

typedef struct {
    Descriptor scene;
    Value flags, cull_mask;
    Value origin[3], t_min, direction[3], t_max;
} Ray;

/* Call it where the variable is declared, so that no query passes through a phi. */
Value ray_query_new(Lower *l);
void ray_query_start(Lower *l, Value query, const Ray *ray);

typedef enum {
    RAY_FLAGS,
    RAY_T_MIN,
    RAY_ORIGIN,
    RAY_DIRECTION,
    HIT_KIND, /* candidate: 0 triangle, 1 box. Committed: 0 none, 1 triangle, 2 generated */
    HIT_T,    /* of a candidate, only if it is a triangle */
    HIT_INSTANCE_CUSTOM_INDEX,
    HIT_INSTANCE_INDEX,
    HIT_RECORD_OFFSET,
    HIT_GEOMETRY_INDEX,
    HIT_PRIMITIVE_INDEX,
    HIT_BARYCENTRICS,
    HIT_FRONT_FACE,
    HIT_BOX_IS_OPAQUE, /* of a candidate */
    HIT_OBJECT_ORIGIN,
    HIT_OBJECT_DIRECTION,
    HIT_OBJECT_TO_WORLD, /* four columns of three */
    HIT_WORLD_TO_OBJECT,
} RayField;

Val ray_query_get(Lower *l, Value query, RayField field, bool committed);

#endif

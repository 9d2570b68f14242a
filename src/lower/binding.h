/* From the source's groups and bindings to the host's registers, and the values that the host supplies at run time. */
#ifndef DXILC_LOWER_BINDING_H
#define DXILC_LOWER_BINDING_H

#include "lower/lower.h"

/* A resource variable. The front end fills the first part, and keeps it for the whole entry point. It becomes a
 * Resource at its first use, and variables that share a register and a shape share that. */
typedef struct {
    Str name;
    Span span;
    SourceBinding source; /* the role is ROLE_BINDING, ROLE_IMMEDIATES or ROLE_SHADER_RECORD */
    ResourceShape shape;  /* a constant buffer's size is that of its data */
    uint32_t count;       /* of an array of bindings, or UNBOUNDED; 0 for a single resource */
    uint8_t part;         /* of an external texture: 1 to 3 for the planes, 4 for the parameters; else 0 */
    bool read_only;       /* a storage texture that some hosts bind as an SRV; see lower_resolve */

    const struct Placement *placement; /* set at the first use */
} Binding;

/* One resource: a binding, and for an array an i32 index. */
typedef struct {
    Binding *binding;
    Value index;
    bool non_uniform; /* ignored for a constant index */
} Descriptor;

/* The declaration, whose class may differ from the binding's. Not for samplers, which may come from a heap. */
Resource *lower_resolve(Lower *l, Binding *binding);

/* Ask at each use. A sampler is plain or comparison as its binding's shape says, so one that the source uses both ways
 * needs two Bindings. The index is clamped under SAFE_INDICES. */
Value lower_handle(Lower *l, Descriptor descriptor);

typedef enum {
    RUNTIME_FIRST_VERTEX,
    RUNTIME_FIRST_INSTANCE,
    RUNTIME_DRAW_INDEX,
    RUNTIME_WORKGROUP_COUNT, /* three words */
} RuntimeValue;

/* An i32, read from wherever the host keeps it. */
Value lower_runtime_value(Lower *l, RuntimeValue value, uint32_t word);

#endif

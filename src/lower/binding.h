/* From the source's groups and bindings to the host's registers, and the values that the host supplies at run time. */
#ifndef DXILC_LOWER_BINDING_H
#define DXILC_LOWER_BINDING_H

#include "lower/lower.h"

enum { MAX_CBUFFER_BYTES = 65536 };

/* Where the host put a binding. */
typedef struct Placement {
    Resource *resource;       /* for a sampler from a heap, the heap */
    Resource *heap_indices;   /* for such a sampler; else NULL */
    uint32_t start;           /* its first word among those indices, or the byte at which immediates start */
    uint32_t count;           /* of an array of bindings */
    const dxilc_binding *map; /* the host's entry, or one that is all zero */
} Placement;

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

    Placement placement; /* set by lower_resolve */
} Binding;

/* One resource: a binding, and for an array an i32 index. */
typedef struct {
    Binding *binding;
    Value index;
    bool non_uniform; /* ignored for a constant index */
} Descriptor;

/* The declaration, whose class may differ from the binding's. */
Resource *lower_resolve(Lower *l, Binding *binding);

/* Ask at each use. A sampler is plain or comparison as its binding's shape says, so one that the source uses both ways
 * needs two Bindings. The index is clamped under SAFE_INDICES. */
Value lower_handle(Lower *l, Descriptor descriptor);

/* An i32 of the host's, or the constant 0 where the host promises that. */
Value lower_runtime_value(Lower *l, dxilc_runtime_value value, uint32_t word);
dxilc_runtime_from lower_runtime_source(const Lower *l, dxilc_runtime_value value); /* never DXILC_FROM_DEFAULT */

/* The i32s that the host's entry for a resolved binding locates. */
Value lower_dynamic_offset(Lower *l, const Binding *binding);
Value lower_dynamic_length(Lower *l, const Binding *binding);

#endif

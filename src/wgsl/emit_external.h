/* What the two layouts of an external texture's parameters share. docs/lowering.md describes both. */
#ifndef DXILC_WGSL_EMIT_EXTERNAL_H
#define DXILC_WGSL_EMIT_EXTERNAL_H

#include "wgsl/emit_state.h"

typedef struct {
    Emitter *e;
    TextureAccess access;  /* to the first plane, with the transform applied */
    Value low[2], high[2]; /* the visible rectangle, when sampling in wgpu's layout */
} External;

/* Offsets are in bytes from the start of the parameters. */
Val external_parameter(const External *x, uint32_t offset, const DataType *type);
const Value *external_product(const External *x, uint32_t matrix, uint32_t columns, uint32_t rows, const Value *vector);
const Value *external_point(const External *x, uint32_t matrix, Value u, Value v);

Value external_power(Builder *b, Value base, Value exponent);

static inline Descriptor external_plane(const External *x, uint32_t plane) {
    return (Descriptor){.binding = x->access.texture.binding + plane};
}

Val emit_dawn_external_call(External *x, WgslBuiltinFunction function);

#endif

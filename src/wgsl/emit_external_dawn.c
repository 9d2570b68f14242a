/* External textures with their parameters as Dawn writes them: one RGBA plane, or Y and UV. */
#include "lower/scalar.h"
#include "wgsl/emit_external.h"

enum { /* byte offsets */
       PLANE_COUNT = 0,
       KEEPS_COLOUR_SPACE = 4,
       YUV_ROWS = 16,
       SOURCE_CURVE = 64,
       TARGET_CURVE = 96,
       GAMUT_MATRIX = 128,
       SAMPLE_TRANSFORM = 176,
       LOAD_TRANSFORM = 200,
       SAMPLE_BOUNDS = 224, /* the least and the greatest point, for each plane */
       LAST_TEXEL = 256,
       CHROMA_SCALE = 264,
       LUMINANCE = 272, /* three weights, then an exponent */
};

enum { CURVE_GAMMA, CURVE_HLG, CURVE_PQ };

typedef struct {
    Value kind, a, b, c, d, e, f, g;
} Curve;

static const Value *floats_at(const External *x, uint32_t offset, uint32_t count) {
    return external_parameter(x, offset, data_vector(COMP_F32, count)).at;
}

static Value word_at(const External *x, uint32_t offset) {
    return external_parameter(x, offset, data_scalar(COMP_U32)).at[0];
}

static Curve curve_at(const External *x, uint32_t offset) {
    const Value *first = floats_at(x, offset, 4);
    const Value *rest = floats_at(x, offset + 16, 4);
    return (Curve){word_at(x, offset), first[1], first[2], first[3], rest[0], rest[1], rest[2], rest[3]};
}

static Value maths(Lower *l, MathsOp op, uint32_t length, const Value *x, const Value *y) {
    const DataType *type = data_vector(COMP_F32, length);
    return lower_maths(l, op, data_scalar(COMP_F32), (Val[]){{type, x, NULL}, {type, y, NULL}}, y ? 2 : 1).at[0];
}

static Value with_sign_of(Lower *l, Value magnitude, Value x) {
    return ir_fmul(l->b, magnitude, maths(l, MATHS_FSIGN, 1, &x, NULL));
}

static Value through_gamma(Lower *l, const Curve *k, Value x) {
    Builder *b = l->b;
    Value size = ir_dx1(b, DX_FAbs, x);
    Value straight = ir_fadd(b, ir_fmul(b, size, k->c), k->f);
    Value curved = ir_fadd(b, external_power(b, ir_fadd(b, ir_fmul(b, size, k->a), k->b), k->g), k->e);
    return with_sign_of(l, ir_select(b, ir_compare(b, FCMP_OLT, size, k->d), straight, curved), x);
}

static Value through_hlg(Lower *l, const Curve *k, Value x) {
    Builder *b = l->b;
    Value dark = ir_fdiv(b, ir_fmul(b, x, x), k->e);
    Value exponent = ir_fdiv(b, ir_fsub(b, x, k->c), k->a);
    Value bright = ir_fdiv(b, ir_fadd(b, maths(l, MATHS_EXP, 1, &exponent, NULL), k->b), k->f);
    return ir_select(b, ir_compare(b, FCMP_OLE, x, k->d), dark, bright);
}

static Value root(Builder *b, Value x, Value degree) {
    return external_power(b, x, ir_fdiv(b, ir_f32(b->m, 1), degree));
}

static Value through_pq(Lower *l, const Curve *k, Value x) {
    Builder *b = l->b;
    Value p = root(b, ir_dx1(b, DX_Saturate, x), k->b);
    Value above = float_dx(b, DX_FMax, ir_fsub(b, p, k->c), 0);
    return root(b, ir_fdiv(b, above, ir_fsub(b, k->d, ir_fmul(b, p, k->e))), k->a);
}

static void read_rgb(Builder *b, const Var colour[4], Value rgb[3]) {
    for (int i = 0; i < 3; i++) rgb[i] = ir_read(b, colour[i]);
}

static void make_linear(const External *x, const Var colour[4]) {
    static Value (*const decoders[])(Lower *, const Curve *, Value) = {through_gamma, through_hlg, through_pq};
    Lower *l = x->e->l;
    Curve curve = curve_at(x, SOURCE_CURVE);
    for (int kind = CURVE_GAMMA; kind <= CURVE_PQ; kind++) {
        BlockId done = lower_begin_if(l, int_test(l->b, ICMP_EQ, curve.kind, kind));
        for (int i = 0; i < 3; i++) ir_write(l->b, colour[i], decoders[kind](l, &curve, ir_read(l->b, colour[i])));
        ir_start_block(l->b, done);
    }
}

/* HLG's step from the light of the scene to that of a display. */
static void scale_by_luminance(const External *x, const Var colour[4]) {
    Lower *l = x->e->l;
    const Value *weights = floats_at(x, LUMINANCE, 4);
    BlockId done = lower_begin_if(l, float_test(l->b, FCMP_UNE, weights[3], 0));
    Value rgb[3];
    read_rgb(l->b, colour, rgb);
    Value luminance = maths(l, MATHS_DOT, 3, rgb, weights);
    Value scale = with_sign_of(l, external_power(l->b, ir_dx1(l->b, DX_FAbs, luminance), weights[3]), luminance);
    for (int i = 0; i < 3; i++) ir_write(l->b, colour[i], ir_fmul(l->b, rgb[i], scale));
    ir_start_block(l->b, done);
}

static void convert_colour_space(const External *x, const Var colour[4]) {
    Lower *l = x->e->l;
    BlockId done = lower_begin_if(l, int_test(l->b, ICMP_EQ, word_at(x, KEEPS_COLOUR_SPACE), 0));
    make_linear(x, colour);
    scale_by_luminance(x, colour);
    Value rgb[3];
    read_rgb(l->b, colour, rgb);
    const Value *linear = external_product(x, GAMUT_MATRIX, 3, 3, rgb);
    Curve curve = curve_at(x, TARGET_CURVE);
    for (int i = 0; i < 3; i++) ir_write(l->b, colour[i], through_gamma(l, &curve, linear[i]));
    ir_start_block(l->b, done);
}

/* Leaves the coordinates as floats in the first plane, for a load too. */
static void transform_coordinates(External *x) {
    Builder *b = x->e->b;
    Value *at = x->access.coordinates;
    bool is_load = !x->access.sampler.binding;
    for (uint32_t axis = 0; axis < 2 && is_load; axis++)
        at[axis] = ir_cast(b, OP_UITOFP, ir_dx2(b, DX_UMin, at[axis], word_at(x, LAST_TEXEL + 4 * axis)), TY_F32);
    const Value *moved = external_point(x, is_load ? LOAD_TRANSFORM : SAMPLE_TRANSFORM, at[0], at[1]);
    for (uint32_t axis = 0; axis < 2; axis++) at[axis] = is_load ? ir_dx1(b, DX_Round_ne, moved[axis]) : moved[axis];
}

static const Value *sample_plane(const External *x, uint32_t plane, TextureAccess access) {
    Builder *b = x->e->b;
    const Value *bounds = floats_at(x, SAMPLE_BOUNDS + 16 * plane, 4);
    for (uint32_t axis = 0; axis < 2; axis++)
        access.coordinates[axis] =
            ir_dx2(b, DX_FMin, ir_dx2(b, DX_FMax, access.coordinates[axis], bounds[axis]), bounds[2 + axis]);
    access.level = ir_f32(b->m, 0);
    return texture_sample(x->e->l, &access, data_vector(COMP_F32, 4)).at;
}

static const Value *read_plane(const External *x, uint32_t plane) {
    Builder *b = x->e->b;
    TextureAccess access = x->access;
    access.texture = external_plane(x, plane);
    if (access.sampler.binding) return sample_plane(x, plane, access);
    for (uint32_t axis = 0; axis < 2; axis++) {
        Value at = access.coordinates[axis];
        if (plane) at = ir_fmul(b, at, floats_at(x, CHROMA_SCALE, 2)[axis]);
        access.coordinates[axis] = ir_cast(b, OP_FPTOUI, at, TY_I32);
    }
    return texture_load(x->e->l, &access, data_vector(COMP_F32, 4)).at;
}

static void read_encoded(const External *x, const Var colour[4]) {
    Lower *l = x->e->l;
    const Value *first = read_plane(x, 0);
    for (int i = 0; i < 4; i++) ir_write(l->b, colour[i], first[i]);
    BlockId done = lower_begin_if(l, int_test(l->b, ICMP_NE, word_at(x, PLANE_COUNT), 1));
    const Value *chroma = read_plane(x, 1);
    Value yuv[4] = {first[0], chroma[0], chroma[1], ir_f32(l->m, 1)};
    for (uint32_t i = 0; i < 3; i++)
        ir_write(l->b, colour[i], maths(l, MATHS_DOT, 4, yuv, floats_at(x, YUV_ROWS + 16 * i, 4)));
    ir_write(l->b, colour[3], yuv[3]);
    ir_start_block(l->b, done);
}

Val emit_dawn_external_call(External *x, WgslBuiltinFunction function) {
    Lower *l = x->e->l;
    Value result[4];
    if (function == WGSL_FN_textureDimensions) {
        for (uint32_t axis = 0; axis < 2; axis++)
            result[axis] = int_op(l->b, OP_ADD, word_at(x, LAST_TEXEL + 4 * axis), 1);
        return val_of(l, data_vector(COMP_U32, 2), result);
    }
    Var colour[4];
    for (int i = 0; i < 4; i++) colour[i] = ir_new_var(l->b, TY_F32);
    transform_coordinates(x);
    read_encoded(x, colour);
    convert_colour_space(x, colour);
    for (int i = 0; i < 4; i++) result[i] = ir_read(l->b, colour[i]);
    return val_of(l, data_vector(COMP_F32, 4), result);
}

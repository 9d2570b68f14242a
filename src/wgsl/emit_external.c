/* External textures with their parameters as wgpu writes them: one RGBA plane, or Y and UV, or Y, U and V. */
#include "wgsl/emit_external.h"
#include "lower/scalar.h"

enum { /* byte offsets */
       YUV_MATRIX = 0,
       GAMUT_MATRIX = 64,
       SOURCE_CURVE = 112,
       TARGET_CURVE = 128,
       SAMPLE_TRANSFORM = 144,
       LOAD_TRANSFORM = 168,
       VISIBLE_SIZE = 192,
       PLANE_COUNT = 200,
};

enum { CURVE_A, CURVE_B, CURVE_GAMMA, CURVE_SLOPE };

Val external_parameter(const External *x, uint32_t offset, const DataType *type) {
    Place place = place_buffer(x->e->l, type, (Descriptor){.binding = x->access.texture.binding + EXTERNAL_PLANES});
    place.offset.fixed = offset;
    return place_load(x->e->l, &place);
}

const Value *external_product(const External *x, uint32_t matrix, uint32_t columns, uint32_t rows,
                              const Value *vector) {
    Lower *l = x->e->l;
    Val args[2] = {
        external_parameter(x, matrix, data_matrix(l->arena, COMP_F32, columns, rows, rows == 2 ? 8 : 16, false))};
    args[1] = (Val){data_vector(COMP_F32, columns), vector, NULL};
    return lower_maths(l, MATHS_PRODUCT, data_vector(COMP_F32, rows), args, 2).at;
}

const Value *external_point(const External *x, uint32_t matrix, Value u, Value v) {
    return external_product(x, matrix, 3, 2, (Value[]){u, v, ir_f32(x->e->l->m, 1)});
}

static Value plane_size(const External *x, uint32_t plane, uint32_t axis) {
    return texture_dimension(x->e->l, external_plane(x, plane), 0, axis);
}

/* A size of zero means the whole of the first plane. */
static Val visible_size(const External *x) {
    Builder *b = x->e->b;
    Val given = external_parameter(x, VISIBLE_SIZE, data_vector(COMP_U32, 2));
    Value is_given = int_test(b, ICMP_NE, ir_or(b, given.at[0], given.at[1]), 0);
    Value size[2];
    for (uint32_t axis = 0; axis < 2; axis++)
        size[axis] = ir_select(b, is_given, given.at[axis], plane_size(x, 0, axis));
    return val_of(x->e->l, given.type, size);
}

static void prepare_sample(External *x) {
    Builder *b = x->e->b;
    Value *at = x->access.coordinates;
    memcpy(at, external_point(x, SAMPLE_TRANSFORM, at[0], at[1]), 2 * sizeof *at);
    const Value *corners[2];
    for (int i = 0; i < 2; i++) {
        Value corner = ir_f32(b->m, (float)i);
        corners[i] = external_point(x, SAMPLE_TRANSFORM, corner, corner);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        x->low[axis] = ir_dx2(b, DX_FMin, corners[0][axis], corners[1][axis]);
        x->high[axis] = ir_dx2(b, DX_FMax, corners[0][axis], corners[1][axis]);
    }
}

static void prepare_load(External *x) {
    Builder *b = x->e->b;
    Value *at = x->access.coordinates;
    const Value *size = visible_size(x).at;
    for (uint32_t axis = 0; axis < 2; axis++)
        at[axis] = ir_cast(b, OP_UITOFP, ir_dx2(b, DX_UMin, at[axis], int_op(b, OP_SUB, size[axis], 1)), TY_F32);
    const Value *moved = external_point(x, LOAD_TRANSFORM, at[0], at[1]);
    for (uint32_t axis = 0; axis < 2; axis++)
        at[axis] = ir_cast(b, OP_FPTOUI, ir_dx1(b, DX_Round_ne, moved[axis]), TY_I32);
}

/* The later planes may be smaller than the first. */
static Val read_plane(const External *x, uint32_t plane) {
    Lower *l = x->e->l;
    TextureAccess access = x->access;
    access.texture = external_plane(x, plane);
    if (access.sampler.binding) {
        emit_clamp_to_edge(x->e, &access, x->low, x->high);
        return texture_sample(l, &access, data_vector(COMP_F32, 4));
    }
    for (uint32_t axis = 0; axis < 2 && plane; axis++) {
        Value scaled = ir_mul(l->b, access.coordinates[axis], plane_size(x, plane, axis));
        access.coordinates[axis] = ir_binary(l->b, OP_UDIV, scaled, plane_size(x, 0, axis));
    }
    return texture_load(l, &access, data_vector(COMP_F32, 4));
}

Value external_power(Builder *b, Value base, Value exponent) {
    return ir_dx1(b, DX_Exp, ir_fmul(b, ir_dx1(b, DX_Log, base), exponent));
}

static Value to_linear(Builder *b, const Value *curve, Value encoded) {
    Value lifted = ir_fadd(b, encoded, float_op(b, OP_FSUB, curve[CURVE_A], 1));
    Value curved = external_power(b, ir_fdiv(b, lifted, curve[CURVE_A]), curve[CURVE_GAMMA]);
    Value is_dark = ir_compare(b, FCMP_OLT, encoded, ir_fmul(b, curve[CURVE_SLOPE], curve[CURVE_B]));
    return ir_select(b, is_dark, ir_fdiv(b, encoded, curve[CURVE_SLOPE]), curved);
}

static Value from_linear(Builder *b, const Value *curve, Value linear) {
    Value curved =
        ir_fmul(b, curve[CURVE_A], external_power(b, linear, ir_fdiv(b, ir_f32(b->m, 1), curve[CURVE_GAMMA])));
    curved = ir_fsub(b, curved, float_op(b, OP_FSUB, curve[CURVE_A], 1));
    Value is_dark = ir_compare(b, FCMP_OLT, linear, curve[CURVE_B]);
    return ir_select(b, is_dark, ir_fmul(b, linear, curve[CURVE_SLOPE]), curved);
}

static Val colour_from_yuv(const External *x, Value y, Value u, Value v) {
    Builder *b = x->e->b;
    const DataType *vec4 = data_vector(COMP_F32, 4);
    Value colour[4] = {y, u, v, ir_f32(b->m, 1)};
    const Value *encoded = external_product(x, YUV_MATRIX, 4, 4, colour);
    const Value *curve = external_parameter(x, SOURCE_CURVE, vec4).at;
    for (int i = 0; i < 3; i++) colour[i] = to_linear(b, curve, encoded[i]);
    const Value *linear = external_product(x, GAMUT_MATRIX, 3, 3, colour);
    curve = external_parameter(x, TARGET_CURVE, vec4).at;
    for (int i = 0; i < 3; i++) colour[i] = from_linear(b, curve, linear[i]);
    return val_of(x->e->l, vec4, colour);
}

static Val read_colour(const External *x) {
    Lower *l = x->e->l;
    Val first = read_plane(x, 0);
    Place colour = place_variable(l, first.type);
    place_store(l, &colour, first);
    Value planes = external_parameter(x, PLANE_COUNT, data_scalar(COMP_U32)).at[0];
    BlockId done = lower_begin_if(l, int_test(l->b, ICMP_NE, planes, 1));
    Val second = read_plane(x, 1);
    Var v = ir_new_var(l->b, TY_F32);
    ir_write(l->b, v, second.at[1]);
    BlockId has_v = lower_begin_if(l, int_test(l->b, ICMP_NE, planes, 2));
    ir_write(l->b, v, read_plane(x, 2).at[0]);
    ir_start_block(l->b, has_v);
    place_store(l, &colour, colour_from_yuv(x, first.at[0], second.at[0], ir_read(l->b, v)));
    ir_start_block(l->b, done);
    return place_load(l, &colour);
}

Val emit_external_texture_call(Emitter *e, WgslBuiltinFunction function, const TextureAccess *access) {
    External x = {.e = e, .access = *access};
    if (e->l->options->external_layout == DXILC_EXTERNAL_DAWN) return emit_dawn_external_call(&x, function);
    if (function == WGSL_FN_textureDimensions) return visible_size(&x);
    (function == WGSL_FN_textureLoad ? prepare_load : prepare_sample)(&x);
    return read_colour(&x);
}

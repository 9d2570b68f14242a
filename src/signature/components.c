/* The component types and interpolation modes of elements. */
#include "signature/signature.h"

static const struct {
    char name[10];
    uint8_t bits, ir_type;
} components[COMP_COUNT] = {
    {"invalid", 0, TY_NONE},   {"i1", 1, TY_I1},          {"i16", 16, TY_I16},       {"u16", 16, TY_I16},
    {"i32", 32, TY_I32},       {"u32", 32, TY_I32},       {"i64", 64, TY_I64},       {"u64", 64, TY_I64},
    {"f16", 16, TY_F16},       {"f32", 32, TY_F32},       {"f64", 64, TY_F64},       {"snorm_f16", 16, TY_F16},
    {"unorm_f16", 16, TY_F16}, {"snorm_f32", 32, TY_F32}, {"unorm_f32", 32, TY_F32}, {"snorm_f64", 64, TY_F64},
    {"unorm_f64", 64, TY_F64}, {"p32i8", 32, TY_I32},     {"p32u8", 32, TY_I32},
};

static unsigned known(ComponentType type) { return (unsigned)type < COMP_COUNT ? type : COMP_INVALID; }

unsigned component_bits(ComponentType type) { return components[known(type)].bits; }
bool component_is_float(ComponentType type) { return type >= COMP_F16 && type <= COMP_UNORM_F64; }
TypeId component_ir_type(ComponentType type) { return components[known(type)].ir_type; }
const char *component_name(ComponentType type) { return components[known(type)].name; }

const char *interpolation_name(Interpolation mode) {
    static const char names[INTERP_COUNT][23] = {
        "",       "nointerpolation",      "linear", "centroid", "noperspective", "noperspective centroid",
        "sample", "noperspective sample",
    };
    return (unsigned)mode < INTERP_COUNT ? names[mode] : "invalid";
}

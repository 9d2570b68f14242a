/* What each semantic means at each signature point. */
#include "signature/signature.h"

/* A meaning is a letter for each point, in SigPoint's order:
 *     . not available    V system value    G system generated    a arbitrary    o read by an operation
 *     u unpacked         T target          F tessellation factor s shadow       C clip or cull distance */
static const struct {
    char meanings[POINT_INVALID + 1];
    uint8_t model; /* the lowest, in stages other than mesh */
    char name[26];
} semantics[SEM_INVALID] = {
    {"aa..aaaaaaa.aa...aa.", 0x60, ""},
    {"V...................", 0x60, "SV_VertexID"},
    {"Va..aa..aaa.aa......", 0x60, "SV_InstanceID"},
    {"aV..VVaaVVV.VV...V..", 0x60, "SV_Position"},
    {"aV..VVaaVVV.VV....V.", 0x60, "SV_RenderTargetArrayIndex"},
    {"aV..VVaaVVV.VV....V.", 0x60, "SV_ViewportArrayIndex"},
    {"aC..CCaaCCC.CC...C..", 0x60, "SV_ClipDistance"},
    {"aC..CCaaCCC.CC...C..", 0x60, "SV_CullDistance"},
    {"...o................", 0x60, "SV_OutputControlPointID"},
    {".......o............", 0x60, "SV_DomainLocation"},
    {"..oo...o...sGG....V.", 0x60, "SV_PrimitiveID"},
    {"...........o........", 0x60, "SV_GSInstanceID"},
    {".............s......", 0x60, "SV_SampleIndex"},
    {"............GG......", 0x60, "SV_IsFrontFace"},
    {".............ou.....", 0x60, "SV_Coverage"},
    {".............o......", 0x60, "SV_InnerCoverage"},
    {"..............T.....", 0x60, "SV_Target"},
    {"..............u.....", 0x60, "SV_Depth"},
    {"..............u.....", 0x60, "SV_DepthLessEqual"},
    {"..............u.....", 0x60, "SV_DepthGreaterEqual"},
    {"..............u.....", 0x60, "SV_StencilRef"},
    {"...............oo..o", 0x60, "SV_DispatchThreadID"},
    {"...............oo..o", 0x60, "SV_GroupID"},
    {"...............oo..o", 0x60, "SV_GroupIndex"},
    {"...............oo..o", 0x60, "SV_GroupThreadID"},
    {"......FF............", 0x60, "SV_TessFactor"},
    {"......FF............", 0x60, "SV_InsideTessFactor"},
    {"o.oo...o...o.o..o...", 0x61, "SV_ViewID"},
    {".............u......", 0x61, "SV_Barycentrics"},
    {".V..VV..VVV.VV....V.", 0x64, "SV_ShadingRate"},
    {".............o....u.", 0x60, "SV_CullPrimitive"},
    {"o...................", 0x68, "SV_StartVertexLocation"},
    {"o...................", 0x68, "SV_StartInstanceLocation"},
};

static const uint8_t meaning_of_letter['u' + 1] = {
    ['V'] = AS_SYSTEM_VALUE,     ['G'] = AS_SYSTEM_GENERATED, ['a'] = AS_ARBITRARY,
    ['o'] = AS_NOT_IN_SIGNATURE, ['u'] = AS_NOT_PACKED,       ['T'] = AS_TARGET,
    ['F'] = AS_TESS_FACTOR,      ['s'] = AS_SHADOW,           ['C'] = AS_CLIP_CULL,
};

static const SigPointInfo points[POINT_INVALID + 1] = {
    {"VSIn", STAGE_VERTEX, SIG_INPUT, PACKING_INPUT_ASSEMBLER},
    {"VSOut", STAGE_VERTEX, SIG_OUTPUT, PACKING_VERTEX},
    {"PCIn", STAGE_HULL, SIG_INPUT, PACKING_NONE},
    {"HSIn", STAGE_HULL, SIG_INPUT, PACKING_NONE},
    {"HSCPIn", STAGE_HULL, SIG_INPUT, PACKING_VERTEX},
    {"HSCPOut", STAGE_HULL, SIG_OUTPUT, PACKING_VERTEX},
    {"PCOut", STAGE_HULL, SIG_PATCH, PACKING_PATCH_CONSTANT},
    {"DSIn", STAGE_DOMAIN, SIG_PATCH, PACKING_PATCH_CONSTANT},
    {"DSCPIn", STAGE_DOMAIN, SIG_INPUT, PACKING_VERTEX},
    {"DSOut", STAGE_DOMAIN, SIG_OUTPUT, PACKING_VERTEX},
    {"GSVIn", STAGE_GEOMETRY, SIG_INPUT, PACKING_VERTEX},
    {"GSIn", STAGE_GEOMETRY, SIG_INPUT, PACKING_NONE},
    {"GSOut", STAGE_GEOMETRY, SIG_OUTPUT, PACKING_VERTEX},
    {"PSIn", STAGE_PIXEL, SIG_INPUT, PACKING_VERTEX},
    {"PSOut", STAGE_PIXEL, SIG_OUTPUT, PACKING_TARGET},
    {"CSIn", STAGE_COMPUTE, SIG_INPUT, PACKING_NONE},
    {"MSIn", STAGE_MESH, SIG_INPUT, PACKING_NONE},
    {"MSOut", STAGE_MESH, SIG_OUTPUT, PACKING_VERTEX},
    {"MSPOut", STAGE_MESH, SIG_PATCH, PACKING_VERTEX},
    {"ASIn", STAGE_AMPLIFICATION, SIG_INPUT, PACKING_NONE},
    {"Invalid", STAGE_COUNT, SIG_KIND_COUNT, PACKING_NONE},
};

Str semantic_name(Semantic semantic) {
    return str_from((unsigned)semantic < SEM_INVALID ? semantics[semantic].name : "");
}

Semantic semantic_from_name(Str name) {
    if (name.size < 3 || !str_equal_ignoring_case((Str){name.data, 3}, STR("SV_"))) return SEM_ARBITRARY;
    for (unsigned semantic = SEM_ARBITRARY + 1; semantic < SEM_INVALID; semantic++)
        if (str_equal_ignoring_case(name, semantic_name(semantic))) return semantic;
    return SEM_INVALID;
}

Str semantic_split(Str text, uint32_t *index) {
    uint32_t end = text.size;
    while (end && text.data[end - 1] >= '0' && text.data[end - 1] <= '9') end--;
    uint64_t number = 0;
    for (uint32_t i = end; i < text.size; i++) number = MIN(number * 10 + (unsigned)(text.data[i] - '0'), UINT32_MAX);
    *index = (uint32_t)number;
    return (Str){text.data, end};
}

const SigPointInfo *sig_point_info(SigPoint point) { return &points[MIN((unsigned)point, POINT_INVALID)]; }

SigPoint sig_point_of(Stage stage, SigKind kind) {
    /* Hull and geometry shaders have input points besides the one with a signature. */
    SigPoint unpacked = POINT_INVALID;
    for (unsigned point = 0; point < POINT_INVALID; point++) {
        if (points[point].stage != stage || points[point].kind != kind) continue;
        if (points[point].packing != PACKING_NONE) return point;
        unpacked = point;
    }
    return unpacked;
}

unsigned sig_lowest_model(Semantic semantic, SigPoint point) {
    if ((unsigned)semantic >= SEM_INVALID || sig_point_info(point)->stage == STAGE_MESH) return 0x60;
    return semantics[semantic].model;
}

Interpretation sig_interpretation(Semantic semantic, SigPoint point, unsigned model) {
    if ((unsigned)semantic >= SEM_INVALID || (unsigned)point >= POINT_INVALID) return AS_NOT_AVAILABLE;
    if (model < sig_lowest_model(semantic, point)) return AS_NOT_AVAILABLE;
    if (semantic == SEM_PRIMITIVE_ID && point == POINT_GS_VERTEX_IN) point = POINT_GS_IN;
    return meaning_of_letter[(uint8_t)semantics[semantic].meanings[point]];
}

Semantic sig_semantic_at(Str name, SigPoint point) {
    Semantic semantic = semantic_from_name(name);
    Interpretation as = sig_interpretation(semantic, point, SIG_ANY_MODEL);
    if (as == AS_NOT_AVAILABLE) return SEM_INVALID;
    return as == AS_ARBITRARY ? SEM_ARBITRARY : semantic;
}

/* The comments with which FXC's listing starts: features, signatures and tessellation. */
#include "dxbc/listing.h"

static const DxbcInst *find_declaration(const DxbcProgram *program, DxbcOpcode opcode) {
    VEC_EACH (const DxbcInst, inst, &program->code) {
        if (inst->opcode == opcode) return inst;
    }
    return NULL;
}

static uint32_t declared_value(const DxbcProgram *program, DxbcOpcode opcode) {
    const DxbcInst *inst = find_declaration(program, opcode);
    return inst ? dxbc_controls(inst, 6) : 0;
}

static void list_features(Listing *l) {
    static const char names[] =
        "Double-precision floating point,,UAVs at every shader stage,64 UAV slots,"
        "Minimum-precision data types,Double-precision extensions for 11.1,Shader extensions for 11.1,"
        "Comparison filtering for feature level 9,Tiled resources,PS Output Stencil Ref,PS Inner Coverage,"
        "Typed UAV Load Additional Formats,Raster Ordered UAVs,"
        "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer";
    enum { RAW_BUFFERS_ON_MODEL_4 = 2 }; /* FXC leaves this one out */
    uint64_t features = l->program->features & low_bits(14) & ~(uint64_t)RAW_BUFFERS_ON_MODEL_4;
    bool is_early = declared_value(l->program, DXBC_DCL_GLOBAL_FLAGS) & GLOBAL_EARLY_DEPTH;
    if (!features && !is_early) return;
    buffer_text(&l->out, "//\n// Note: shader requires additional functionality:\n");
    for (unsigned bit = 0; bit < 14; bit++) {
        if (features >> bit & 1) buffer_format(&l->out, "//       %.*s\n", STR_ARG(listing_pick(names, bit)));
        if (bit == 0 && is_early) buffer_text(&l->out, "//       Early depth-stencil\n");
    }
    buffer_text(&l->out, "//\n");
}

static void list_mask(Listing *l, unsigned mask) {
    buffer_text(&l->out, "   ");
    for (unsigned i = 0; i < 4; i++) buffer_u8(&l->out, (uint8_t)(mask >> i & 1 ? "xyzw"[i] : ' '));
}

/* FXC leaves a pixel shader's outputs without a system value, and finds it by name. */
static uint32_t system_value_of(const Listing *l, const DxbcElement *element, SigKind kind) {
    static const uint8_t semantics[] = {
        SEM_TARGET,           SEM_DEPTH,       SEM_COVERAGE,      SEM_DEPTH_GREATER_EQUAL,
        SEM_DEPTH_LESS_EQUAL, SEM_STENCIL_REF, SEM_INNER_COVERAGE};
    if (element->system_value || kind != SIG_OUTPUT || l->program->stage != STAGE_PIXEL) return element->system_value;
    const uint8_t *found = memchr(semantics, (int)semantic_from_name(element->name), sizeof semantics);
    return SYSTEM_TARGET + (found ? (uint32_t)(found - semantics) : 0);
}

static Str system_value_name(uint32_t value) {
    if (value >= SYSTEM_TARGET)
        return listing_pick("TARGET,DEPTH,COVERAGE,DEPTHGE,DEPTHLE,STENCILREF,INNERCOV", value - SYSTEM_TARGET);
    return listing_pick("NONE,POS,CLIPDST,CULLDST,RTINDEX,VPINDEX,VERTID,PRIMID,INSTID,FFACE,SAMPLE,QUADEDGE,QUADINT,"
                        "TRIEDGE,TRIINT,LINEDET,LINEDEN",
                        value);
}

static void list_element(Listing *l, const DxbcElement *element, SigKind kind, bool has_streams) {
    bool is_output = kind == SIG_OUTPUT || (kind == SIG_PATCH && l->program->stage == STAGE_HULL);
    unsigned used = is_output ? 15 & ~element->access_mask : element->access_mask;
    uint32_t value = system_value_of(l, element, kind);
    Str name = listing_name(l, element->name);
    if (has_streams) name = str_format(&l->job->arena, "m%u:%.*s", element->stream, STR_ARG(name));
    buffer_format(&l->out, "// %-20.*s %5u", STR_ARG(name), element->index);
    if (element->register_index == NO_REGISTER) {
        Str place = listing_pick("special,oDepth,oMask,oDepthGE,oDepthLE,oStencilRef,special", value - SYSTEM_TARGET);
        buffer_format(&l->out, "    N/A %s%8.*s", place.size > 8 ? "   " : "",
                      STR_ARG(place.size ? place : STR("primID")));
    } else {
        list_mask(l, element->mask);
        buffer_format(&l->out, " %8u", element->register_index);
    }
    Str format = element->precision ? listing_pick(",min16f,min2_8f,,min16i,min16u", element->precision)
                                    : listing_pick("unknown,uint,int,float", element->type);
    buffer_format(&l->out, " %8.*s %7.*s", STR_ARG(system_value_name(value)), STR_ARG(format));
    if (element->register_index == NO_REGISTER)
        buffer_text(&l->out, used ? "    YES" : "     NO");
    else
        list_mask(l, used);
    buffer_u8(&l->out, '\n');
}

static void list_signature(Listing *l, SigKind kind, const char *title) {
    const DxbcSignature *signature = &l->program->signatures[kind];
    if (!signature->present) return;
    buffer_format(&l->out,
                  "//\n// %s signature:\n//\n"
                  "// Name                 Index   Mask Register SysValue  Format   Used\n"
                  "// -------------------- ----- ------ -------- -------- ------- ------\n",
                  title);
    bool has_streams = false;
    VEC_EACH (const DxbcElement, element, signature) has_streams |= element->stream != 0;
    VEC_EACH (const DxbcElement, element, signature) list_element(l, element, kind, has_streams);
    if (signature->count)
        buffer_text(&l->out, "//\n");
    else
        buffer_format(&l->out, "// no %s\n", title);
}

static void list_tessellation(Listing *l) {
    const DxbcProgram *program = l->program;
    bool is_hull = program->stage == STAGE_HULL;
    Str domain = listing_pick(",Isoline,Triangle,Quadrilateral", declared_value(program, DXBC_DCL_DOMAIN));
    buffer_format(&l->out,
                  "// Tessellation Domain   # of control points\n// -------------------- --------------------\n"
                  "// %-20.*s %20u\n//\n",
                  STR_ARG(domain),
                  declared_value(program, is_hull ? DXBC_DCL_OUTPUT_CONTROL_POINTS : DXBC_DCL_INPUT_CONTROL_POINTS));
    if (!is_hull) return;
    Str primitive = listing_pick(",Point,Line,Clockwise Triangles,Counter-Clockwise Triangles",
                                 declared_value(program, DXBC_DCL_OUTPUT_PRIMITIVE));
    Str partitioning = listing_pick(",Integer,Integer Power of 2,Odd Fractional,Even Fractional",
                                    declared_value(program, DXBC_DCL_PARTITIONING));
    buffer_format(&l->out,
                  "// Tessellation Output Primitive  Partitioning Type \n"
                  "// ------------------------------ ------------------\n// %-30.*s %-18.*s\n//\n",
                  STR_ARG(primitive), STR_ARG(partitioning));
}

uint32_t listing_statistic(const Listing *l, size_t position) {
    const Part *part = container_find(&l->program->container, PART_STAT);
    return part && part->data.size >= 4 * position + 4 ? load_u32(part->data.data + 4 * position) : 0;
}

void list_header(Listing *l) {
    Rdef rdef = rdef_open(l->job, &l->program->container);
    Str creator = rdef.part ? listing_name(l, rdef.creator) : STR("Microsoft (R) D3D Shader Disassembler");
    buffer_format(&l->out, "//\n// Generated by %.*s\n//\n", STR_ARG(creator));
    list_features(l);
    list_resources(l, &rdef);
    list_signature(l, SIG_PATCH, "Patch Constant");
    list_signature(l, SIG_INPUT, "Input");
    list_signature(l, SIG_OUTPUT, "Output");
    if (listing_statistic(l, STATISTIC_SAMPLE_FREQUENCY))
        buffer_text(&l->out, "// Pixel Shader runs at sample frequency\n//\n");
    if (listing_statistic(l, STATISTIC_DOMAIN)) list_tessellation(l);
}

/* An entry point's execution modes. */
#include "spirv/translator.h"

/* Each takes a width, of which only 32 has a choice in DXIL: it keeps the denormals of the others. */
static void read_float_control(Translator *t, Modes *modes, uint32_t mode, uint32_t width) {
    switch (mode) {
    case SpvExecutionModeDenormPreserve:
        if (width == 32) modes->denormals = "preserve";
        break;
    case SpvExecutionModeDenormFlushToZero:
        if (width != 32) spirv_unsupported(t, "DenormFlushToZero for %u-bit floats", width);
        modes->denormals = "ftz";
        break;
    case SpvExecutionModeSignedZeroInfNanPreserve: modes->exact = true; break;
    case SpvExecutionModeRoundingModeRTE: modes->halves_round_to_even |= width == 16; break;
    default: spirv_unsupported(t, "arithmetic that rounds towards zero (RoundingModeRTZ)");
    }
}

static bool read_tessellation_mode(Modes *modes, uint32_t mode) {
    switch (mode) {
    case SpvExecutionModeSpacingEqual: modes->partitioning = PARTITION_INTEGER; break;
    case SpvExecutionModeSpacingFractionalEven: modes->partitioning = PARTITION_FRACTIONAL_EVEN; break;
    case SpvExecutionModeSpacingFractionalOdd: modes->partitioning = PARTITION_FRACTIONAL_ODD; break;
    case SpvExecutionModeVertexOrderCw: modes->winding = TESSELLATE_TRIANGLE_CW; break;
    case SpvExecutionModeVertexOrderCcw: modes->winding = TESSELLATE_TRIANGLE_CCW; break;
    case SpvExecutionModePointMode: modes->point_mode = true; break;
    case SpvExecutionModeQuads: modes->domain = DOMAIN_QUAD; break;
    case SpvExecutionModeIsolines: modes->domain = DOMAIN_ISOLINE; break;
    case SpvExecutionModeTriangles: /* geometry shaders share it */
        modes->domain = DOMAIN_TRIANGLE;
        modes->input_primitive = PRIMITIVE_TRIANGLE;
        break;
    default: return false;
    }
    return true;
}

static bool read_primitive_mode(Translator *t, Modes *modes, uint32_t mode) {
    switch (mode) {
    case SpvExecutionModeInputPoints: modes->input_primitive = PRIMITIVE_POINT; break;
    case SpvExecutionModeInputLines: modes->input_primitive = PRIMITIVE_LINE; break;
    case SpvExecutionModeInputLinesAdjacency: modes->input_primitive = PRIMITIVE_LINE_ADJACENCY; break;
    case SpvExecutionModeInputTrianglesAdjacency: modes->input_primitive = PRIMITIVE_TRIANGLE_ADJACENCY; break;
    case SpvExecutionModeOutputPoints: modes->output_topology = TOPOLOGY_POINT_LIST; break;
    case SpvExecutionModeOutputLineStrip: modes->output_topology = TOPOLOGY_LINE_STRIP; break;
    case SpvExecutionModeOutputTriangleStrip: modes->output_topology = TOPOLOGY_TRIANGLE_STRIP; break;
    case SpvExecutionModeOutputLinesEXT: modes->output_topology = TOPOLOGY_LINE_LIST; break;
    case SpvExecutionModeOutputTrianglesEXT: modes->output_topology = TOPOLOGY_TRIANGLE_LIST; break;
    case SpvExecutionModeOutputVertices: modes->output_vertices = spirv_word(t, 0); break;
    case SpvExecutionModeOutputPrimitivesEXT: modes->output_primitives = spirv_word(t, 0); break;
    case SpvExecutionModeInvocations: modes->invocations = spirv_word(t, 0); break;
    default: return false;
    }
    return true;
}

/* These ask for nothing that Direct3D 12 does not do anyway, or leave it to the host, as with transform feedback. */
static bool needs_nothing(uint32_t mode) {
    switch (mode) {
    case SpvExecutionModeOriginUpperLeft:
    case SpvExecutionModeDepthReplacing:
    case SpvExecutionModeDepthUnchanged:
    case SpvExecutionModeStencilRefReplacingEXT:
    case SpvExecutionModeXfb:
    case SpvExecutionModeDerivativeGroupQuadsNV:
    case SpvExecutionModeSubgroupUniformControlFlowKHR:
    case SpvExecutionModeQuadDerivativesKHR:
    case SpvExecutionModeRequireFullQuadsKHR: return true;
    default: return false;
    }
}

static void read_mode(Translator *t, Modes *modes, uint32_t mode) {
    if (needs_nothing(mode) || read_tessellation_mode(modes, mode) || read_primitive_mode(t, modes, mode)) return;
    if (mode >= SpvExecutionModeDenormPreserve && mode <= SpvExecutionModeRoundingModeRTZ) {
        read_float_control(t, modes, mode, spirv_word(t, 0));
        return;
    }
    if (mode >= SpvExecutionModePixelInterlockOrderedEXT && mode <= SpvExecutionModeShadingRateInterlockUnorderedEXT) {
        modes->interlocked = t->stage == STAGE_PIXEL;
        return;
    }
    switch (mode) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId:
        for (uint32_t i = 0; i < 3; i++)
            modes->threads[i] =
                mode == SpvExecutionModeLocalSize ? spirv_word(t, i) : spirv_literal(t, spirv_word(t, i));
        break;
    case SpvExecutionModeEarlyFragmentTests: modes->early_tests = true; break;
    case SpvExecutionModeMaximallyReconvergesKHR: modes->helpers_stay_active = t->stage == STAGE_PIXEL; break;
    case SpvExecutionModeDepthGreater: modes->depth = SEM_DEPTH_GREATER_EQUAL; break;
    case SpvExecutionModeDepthLess: modes->depth = SEM_DEPTH_LESS_EQUAL; break;
    case SpvExecutionModeDerivativeGroupLinearNV: modes->linear_derivatives = true; break;
    case SpvExecutionModeFPFastMathDefault:
        modes->exact |= !spirv_allows_fast_maths(spirv_literal(t, spirv_word(t, 1)));
        break;
    default: spirv_unsupported(t, "execution mode %u", mode);
    }
}

/* The built-in wins over the execution modes. */
static void read_workgroup_size(Translator *t, Modes *modes) {
    uint32_t id = t->module->workgroup_size;
    if (!id || !(STAGE_BIT(t->stage) & GROUP_STAGES) || spirv_defined_by(t->module, id) == SpvOpVariable) return;
    Val size = spirv_constant(t, id);
    spirv_expect(t, spirv_is_vector(size.type, TY_I32, 3), "has a WorkgroupSize that is not three integers");
    for (uint32_t i = 0; i < 3; i++) modes->threads[i] = (uint32_t)ir_bits(t->m, size.at[i]);
}

Modes spirv_read_modes(Translator *t) {
    enum { MODE_OPERANDS = 3 };
    const SpirvModule *module = t->module;
    Modes modes = {.depth = SEM_DEPTH, .invocations = 1, .exact = t->l->options->flags & DXILC_STRICT_MATH};
    VEC_EACH (const uint32_t, at, &module->modes) {
        const uint32_t *words = module->words + *at;
        if (words[1] != t->entry->function) continue;
        t->in =
            (Instruction){*at, .operands = words + MODE_OPERANDS, .count = spirv_length(module, *at) - MODE_OPERANDS};
        t->b->span = spirv_span(module, *at);
        read_mode(t, &modes, words[2]);
    }
    t->in = (Instruction){.at = t->entry->at};
    t->b->span = t->l->entry->span;
    read_workgroup_size(t, &modes);
    return modes;
}

/* Declarations as FXC lists them. */
#include "dxbc/listing.h"
#include "shader/entry.h"

static uint32_t word(Listing *l, const DxbcInst *inst, uint32_t position) { return dxbc_word(l->job, inst, position); }

static void list_numbers(Listing *l, const DxbcInst *inst, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        buffer_format(&l->out, "%s%u", i || inst->operand_count ? ", " : "", word(l, inst, i));
}

static void list_space(Listing *l, const DxbcInst *inst, uint32_t position) {
    if (inst->operands->index_count == 3) buffer_format(&l->out, ", space=%u", word(l, inst, position));
}

static void list_view(Listing *l, const DxbcInst *inst) {
    enum { TEXTURE_2D_MS = 4, TEXTURE_2D_MS_ARRAY = 9 };
    bool is_typed = inst->opcode == DXBC_DCL_RESOURCE || inst->opcode == DXBC_DCL_UAV_TYPED;
    bool is_structured = inst->opcode == DXBC_DCL_RESOURCE_STRUCTURED || inst->opcode == DXBC_DCL_UAV_STRUCTURED;
    uint32_t dimension = dxbc_controls(inst, 5), flags = inst->operands->file == REG_UAV ? dxbc_controls(inst, 13) : 0;
    if (is_typed) {
        buffer_u8(&l->out, '_');
        list_dimension(l, dimension);
        if (dimension == TEXTURE_2D_MS || dimension == TEXTURE_2D_MS_ARRAY)
            buffer_format(&l->out, "(%u)", dxbc_sample_count(inst));
    }
    if (flags & UAV_GLOBALLY_COHERENT) buffer_text(&l->out, "_glc");
    if (flags & UAV_RASTERISER_ORDERED) buffer_text(&l->out, "_rov");
    if (flags & UAV_ORDERED_COUNTER) buffer_text(&l->out, "_opc");
    buffer_u8(&l->out, ' ');
    if (is_typed) {
        list_return_types(l, word(l, inst, 0));
        buffer_u8(&l->out, ' ');
    }
    list_operand(l, inst, 0);
    list_numbers(l, inst, is_structured);
    list_space(l, inst, is_typed || is_structured);
}

static void list_immediate_buffer(Listing *l, const DxbcInst *inst) {
    buffer_text(&l->out, "dcl_immediateConstantBuffer {");
    for (uint32_t i = 0; i < inst->word_count / 4 * 4; i++) {
        if (i && i % 4 == 0) buffer_format(&l->out, ",\n%29s", "");
        buffer_text(&l->out, i % 4 ? ", " : " { ");
        list_literal(l, inst->words[i], LITERAL_GUESS);
        if (i % 4 == 3) buffer_u8(&l->out, '}');
    }
    buffer_text(&l->out, " }");
}

static void list_global_flags(Listing *l, uint32_t flags) {
    static const char names[] = "refactoringAllowed,enableDoublePrecisionFloatOps,forceEarlyDepthStencil,"
                                "enableRawAndStructuredBuffers,skipOptimization,enableMinimumPrecision,"
                                "enable11_1DoubleExtensions,enable11_1ShaderExtensions,allResourcesBound";
    if (!flags) buffer_text(&l->out, "none");
    for (; flags; flags &= flags - 1) {
        list_word(l, names, lowest_bit(flags));
        if (flags & (flags - 1)) buffer_text(&l->out, " | ");
    }
}

static void list_set(Listing *l, const DxbcInst *inst, const char *prefix, uint32_t first, uint32_t count) {
    buffer_text(&l->out, " = {");
    for (uint32_t i = 0; i < count; i++)
        buffer_format(&l->out, "%s%s%u", i ? ", " : "", prefix, word(l, inst, first + i));
    buffer_u8(&l->out, '}');
}

static void list_interface(Listing *l, const DxbcInst *inst) {
    uint32_t sizes = word(l, inst, 2);
    buffer_format(&l->out, "fp%u[%u][%u]", inst->words[0], sizes >> 16, inst->words[1]);
    list_set(l, inst, "ft", 3, sizes & 0xFFFF);
}

static void list_input_primitive(Listing *l, uint32_t primitive) {
    if (primitive >= PRIMITIVE_PATCH_1)
        buffer_format(&l->out, "patch%u", primitive - PRIMITIVE_PATCH_1 + 1);
    else
        list_word(l, "undefined,point,line,triangle,,,lineadj,triangleadj", primitive);
    buffer_u8(&l->out, ' ');
}

static void list_system_value(Listing *l, uint32_t name) {
    buffer_text(&l->out, ", ");
    list_word(l,
              "undefined,position,clip_distance,cull_distance,rendertarget_array_index,viewport_array_index,"
              "vertex_id,primitive_id,instance_id,is_front_face,sampleIndex,finalQuadUeq0EdgeTessFactor,"
              "finalQuadVeq0EdgeTessFactor,finalQuadUeq1EdgeTessFactor,finalQuadVeq1EdgeTessFactor,"
              "finalQuadUInsideTessFactor,finalQuadVInsideTessFactor,finalTriUeq0EdgeTessFactor,"
              "finalTriVeq0EdgeTessFactor,finalTriWeq0EdgeTessFactor,finalTriInsideTessFactor,"
              "finalLineDetailTessFactor,finalLineDensityTessFactor",
              name);
}

/* What follows the operand, or the name where there is none. */
static void list_details(Listing *l, const DxbcInst *inst) {
    Buffer *out = &l->out;
    uint32_t value = dxbc_controls(inst, 6);
    switch (inst->opcode) {
    case DXBC_DCL_CONSTANT_BUFFER:
        if (inst->operands->index_count == 3) buffer_format(out, "[%u]", word(l, inst, 0));
        buffer_text(out, value & 1 ? ", dynamicIndexed" : ", immediateIndexed");
        list_space(l, inst, 1);
        break;
    case DXBC_DCL_SAMPLER:
        buffer_text(out, ", mode_");
        list_word(l, "default,comparison,mono", value);
        list_space(l, inst, 0);
        break;
    case DXBC_DCL_INPUT_SGV:
    case DXBC_DCL_INPUT_SIV:
    case DXBC_DCL_INPUT_PS_SGV:
    case DXBC_DCL_INPUT_PS_SIV:
    case DXBC_DCL_OUTPUT_SGV:
    case DXBC_DCL_OUTPUT_SIV: list_system_value(l, word(l, inst, 0) & 0xFFFF); break;
    case DXBC_DCL_INDEX_RANGE: buffer_format(out, " %u", word(l, inst, 0)); break;
    case DXBC_DCL_INDEXABLE_TEMP:
        buffer_format(out, "x%u[%u], %u", word(l, inst, 0), word(l, inst, 1), word(l, inst, 2));
        break;
    case DXBC_DCL_GLOBAL_FLAGS: list_global_flags(l, dxbc_controls(inst, 9)); break;
    case DXBC_DCL_INPUT_PRIMITIVE: list_input_primitive(l, value); break;
    case DXBC_DCL_OUTPUT_TOPOLOGY:
        list_word(l, "undefined ,pointlist ,linelist ,linestrip ,trianglelist ,trianglestrip ", value);
        break;
    case DXBC_DCL_DOMAIN: list_word(l, "undefined,domain_isoline,domain_tri,domain_quad", value); break;
    case DXBC_DCL_PARTITIONING:
        buffer_text(out, "partitioning_");
        list_word(l, "undefined,integer,pow2,fractional_odd,fractional_even", value);
        break;
    case DXBC_DCL_OUTPUT_PRIMITIVE:
        buffer_text(out, "output_");
        list_word(l, "undefined,point,line,triangle_cw,triangle_ccw", value);
        break;
    case DXBC_DCL_MAX_TESS_FACTOR:
        buffer_text(out, "l(");
        list_literal(l, word(l, inst, 0), LITERAL_FLOAT);
        buffer_u8(out, ')');
        break;
    case DXBC_DCL_INPUT_CONTROL_POINTS:
    case DXBC_DCL_OUTPUT_CONTROL_POINTS: buffer_decimal(out, value); break;
    case DXBC_DCL_FUNCTION_BODY: buffer_format(out, "fb%u", word(l, inst, 0)); break;
    case DXBC_DCL_FUNCTION_TABLE:
        buffer_format(out, "ft%u", word(l, inst, 0));
        list_set(l, inst, "fb", 2, word(l, inst, 1));
        break;
    case DXBC_DCL_INTERFACE: list_interface(l, inst); break;
    default: list_numbers(l, inst, inst->word_count);
    }
}

static bool declares_view(unsigned opcode) {
    return opcode == DXBC_DCL_RESOURCE || opcode == DXBC_DCL_RESOURCE_RAW || opcode == DXBC_DCL_RESOURCE_STRUCTURED ||
           (opcode >= DXBC_DCL_UAV_TYPED && opcode <= DXBC_DCL_UAV_STRUCTURED);
}

void list_declaration(Listing *l, const DxbcInst *inst) {
    if (inst->opcode == DXBC_CUSTOM_DATA) {
        list_immediate_buffer(l, inst);
        return;
    }
    buffer_text(&l->out, inst->info->name);
    if (declares_view(inst->opcode)) {
        list_view(l, inst);
        return;
    }
    buffer_text(&l->out, inst->opcode == DXBC_DCL_INTERFACE && dxbc_controls(inst, 1) ? "_dynamicindexed " : " ");
    if (inst->opcode >= DXBC_DCL_INPUT_PS && inst->opcode <= DXBC_DCL_INPUT_PS_SIV)
        list_word(l,
                  ",constant ,linear ,linear centroid ,linear noperspective ,linear noperspective centroid ,"
                  "linear sample ,linear noperspective sample ",
                  dxbc_controls(inst, 4));
    if (inst->operand_count) list_operand(l, inst, 0);
    list_details(l, inst);
}

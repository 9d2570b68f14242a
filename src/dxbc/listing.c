/* A program's instructions as FXC lists them. */
#include "dxbc/listing.h"

Str listing_pick(const char *list, uint32_t position) {
    for (; position && *list; list++) position -= *list == ',';
    return (Str){list, (uint32_t)strcspn(list, ",")};
}

Str listing_name(Listing *l, Str name) {
    char *text = arena_copy(&l->job->arena, name.data, name.size);
    for (uint32_t i = 0; i < name.size; i++)
        if ((uint8_t)text[i] < ' ' || text[i] == 0x7F) text[i] = '?';
    return (Str){text, name.size};
}

void list_dimension(Listing *l, uint32_t dimension) {
    list_word(l,
              "unknown,buffer,texture1d,texture2d,texture2dms,texture3d,texturecube,texture1darray,texture2darray,"
              "texture2dmsarray,texturecubearray,raw_buffer,structured_buffer",
              dimension);
}

void list_return_types(Listing *l, uint32_t types) {
    for (unsigned i = 0; i < 4; i++) {
        buffer_u8(&l->out, i ? ',' : '(');
        list_word(l, RETURN_TYPE_NAMES, types >> 4 * i & 15);
    }
    buffer_u8(&l->out, ')');
}

static void list_precise_lanes(Listing *l, unsigned lanes) {
    if (!lanes) return;
    buffer_text(&l->out, lanes == 15 ? " [precise" : " [precise(");
    for (unsigned lane = 0; lane < 4 && lanes != 15; lane++)
        if (lanes >> lane & 1) buffer_u8(&l->out, (uint8_t) "xyzw"[lane]);
    buffer_text(&l->out, lanes == 15 ? "]" : ")]");
}

static void list_extension_values(Listing *l, const DxbcInst *inst) {
    enum { STRUCTURED_BUFFER = 12 };
    const uint32_t *extensions = inst->extensions;
    if (extensions[EXTENSION_OFFSETS])
        buffer_format(&l->out, "(%d,%d,%d)", dxbc_texel_offset(inst, 0), dxbc_texel_offset(inst, 1),
                      dxbc_texel_offset(inst, 2));
    if (extensions[EXTENSION_DIMENSION]) {
        uint32_t dimension = extensions[EXTENSION_DIMENSION] >> 6 & 31;
        buffer_u8(&l->out, '(');
        list_dimension(l, dimension);
        if (dimension == STRUCTURED_BUFFER)
            buffer_format(&l->out, ", stride=%u", extensions[EXTENSION_DIMENSION] >> 11 & 0xFFF);
        buffer_u8(&l->out, ')');
    }
    if (extensions[EXTENSION_RETURN_TYPE]) list_return_types(l, extensions[EXTENSION_RETURN_TYPE] >> 6);
}

static void list_controls(Listing *l, const DxbcInst *inst) {
    uint32_t controls = dxbc_controls(inst, 4);
    if (inst->opcode == DXBC_RESINFO) list_word(l, ",_rcpFloat,_uint", controls & 3);
    if (inst->opcode == DXBC_SAMPLE_INFO) list_word(l, ",_uint", controls & 3);
    if (inst->info->operands[0] == 'k') buffer_text(&l->out, dxbc_tests_non_zero(inst) ? "_nz" : "_z");
    if (dxbc_saturates(inst) && inst->opcode != DXBC_SYNC) buffer_text(&l->out, "_sat");
    for (unsigned i = 0; i < 4 && inst->opcode == DXBC_SYNC; i++)
        if (controls & 8 >> i) list_word(l, "_uglobal,_ugroup,_g,_t", i);
}

static void list_operation(Listing *l, const DxbcInst *inst) {
    buffer_text(&l->out, inst->info->name);
    if (inst->extensions[EXTENSION_OFFSETS]) buffer_text(&l->out, "_aoffimmi");
    if (inst->extensions[EXTENSION_DIMENSION]) buffer_text(&l->out, "_indexable");
    bool is_extended = inst->extensions[EXTENSION_OFFSETS] || inst->extensions[EXTENSION_DIMENSION];
    if (is_extended) list_precise_lanes(l, dxbc_precise_lanes(inst));
    list_extension_values(l, inst);
    list_controls(l, inst);
    if (!is_extended) list_precise_lanes(l, dxbc_precise_lanes(inst));
    if (inst->opcode != DXBC_SYNC) buffer_u8(&l->out, ' ');
    for (unsigned i = 0; i < inst->operand_count; i++) {
        if (i) buffer_text(&l->out, ", ");
        list_operand(l, inst, i);
    }
    if (inst->opcode == DXBC_FCALL) buffer_format(&l->out, "[%u]", inst->words[0]);
}

static void list_code(Listing *l) {
    unsigned depth = 0;
    VEC_EACH (const DxbcInst, inst, &l->program->code) {
        unsigned op = inst->opcode;
        if (op == DXBC_CUSTOM_DATA && !dxbc_is_immediate_buffer(inst)) continue;
        depth -= op == DXBC_ELSE || op == DXBC_ENDIF || op == DXBC_ENDLOOP || op == DXBC_ENDSWITCH;
        buffer_format(&l->out, "%*s", (int)(2 * depth), "");
        depth += op == DXBC_ELSE || op == DXBC_IF || op == DXBC_LOOP || op == DXBC_SWITCH;
        if (op == DXBC_CUSTOM_DATA || str_starts_with(str_from(inst->info->name), STR("dcl_")))
            list_declaration(l, inst);
        else
            list_operation(l, inst);
        buffer_u8(&l->out, '\n');
    }
}

Str dxbc_disassemble(Job *job, const DxbcProgram *program) {
    Listing l = {job, program, {.arena = &job->arena}};
    list_header(&l);
    buffer_format(&l.out, "%cs_%u_%u\n", "pvghdc"[program->stage], program -> model >> 4, program -> model & 15);
    list_code(&l);
    buffer_format(&l.out, "// Approximately %u instruction slots used\n", listing_statistic(&l, STATISTIC_SLOTS));
    return buffer_to_str(&l.out);
}

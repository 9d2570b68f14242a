/* The rules that only a file can break: those for metadata and for the container's parts. */
#ifndef DXILC_TESTS_RULES_FILES_H
#define DXILC_TESTS_RULES_FILES_H

#include "verdicts.h"

#include "shader/tags.h"

#define TUPLE(...) md_tuple(&m->metadata, LIST(MdId, __VA_ARGS__))

static MdId number(uint32_t n) { return md_value(&m->metadata, i32(n)); }
static MdId text(const char *string) { return md_string(&m->metadata, str_from(string)); }
static void attach(const char *kind, MdId node) { ir_attach(m, last, md_kind(&m->metadata, str_from(kind)), node); }
static void name_node(const char *name, MdId node) { md_add_named(&m->metadata, str_from(name), &node, 1); }
static void hint(uint32_t first, uint32_t second) {
    attach("dx.controlflow.hints", TUPLE(0, text("dx.controlflow.hints"), number(first), number(second)));
}
static void add_precise_halves(void) {
    EMIT(ADD, TY_I16, ir_const(m, TY_I16, 1), ir_const(m, TY_I16, 1)), attach("dx.precise", TUPLE(number(1)));
}

static void attachments(void) {
    enum { BRANCH = 1, FLATTEN = 2, FORCE_CASE = 5 };
    ACCEPTED(VERTEX, 0, attach("tbaa", TUPLE(text("int"), TUPLE(text("root")))), branch(1, 2), hint(BRANCH, BRANCH));
    REFUSED("Meta.WellFormed", VERTEX, 0, attach("tbaa", TUPLE(0, TUPLE(text("root")), number(0))));
    REFUSED("Meta.WellFormed", VERTEX, 0, attach("tbaa", TUPLE(text("int"), TUPLE(text("root")), number(0))));
    REFUSED("Meta.Used", VERTEX, 0, attach("mine", TUPLE(number(1))));
    REFUSED("Meta.ValueRange", MISS, 3, EMIT(GEP, pointer(TY_I32), variable(TY_I32), word),
            attach("dx.nonuniform", TUPLE(number(2))));
    REFUSED("Instr.MinPrecisionNotPrecise", VERTEX, 0, shader->flags = SHADER_16_BIT, add_precise_halves());
    REFUSED("Meta.ControlFlowHintNotOnControlFlow", VERTEX, 0, hint(BRANCH, BRANCH));
    REFUSED("Meta.InvalidControlFlowHint", VERTEX, 0, branch(1, 2), hint(BRANCH, 3));
    REFUSED("Meta.BranchFlatten", VERTEX, 0, branch(1, 2), hint(BRANCH, FLATTEN));
    REFUSED("Meta.ForceCaseOnSwitch", VERTEX, 0, branch(1, 2), hint(BRANCH, FORCE_CASE));
}

/* Gives the entry point these properties in place of its own. */
static void set_properties(MdId list) {
    describe();
    const NamedMd *entries = md_find_named(&m->metadata, STR("dx.entryPoints"));
    md_node(&m->metadata, entries->operands[0])->operands[4] = list;
}

static void set_wave_tag(uint32_t tag, MdId sizes) { set_properties(TUPLE(number(tag), sizes)); }

static void set_wave_tag_twice(void) {
    MdId tag = number(ENTRY_TAG_WAVE_SIZE), size = TUPLE(number(32));
    set_properties(TUPLE(tag, size, tag, size));
}

static void name_debug_file(MdId name) {
    enum { DEBUG_FILE = 16 };
    uint64_t *fields = COPY_ARRAY(m->arena, uint64_t, ((uint64_t[]){name, 0}), 2);
    MdNode file = {.kind = MD_DEBUG, .debug_code = DEBUG_FILE, .count = 2, .fields = fields};
    name_node("llvm.files", md_add(&m->metadata, file));
}

/* In the module that has debug information, which is only read. */
static void pack_debug_version(uint32_t behaviour) {
    pack();
    name_node("llvm.dbg.cu", TUPLE(number(1)));
    name_node("llvm.module.flags", TUPLE(number(behaviour), text("Debug Info Version"), number(3)));
    add_part(program_part(PART_ILDB));
}

static void drop_semantic_indices(void) {
    enum { SIGNATURES = 2, INDICES = 4 };
    shader->validator_version = 0x10;
    INPUT("A", 0, 0, 1);
    pack();
    MdId node = md_find_named(&m->metadata, STR("dx.entryPoints"))->operands[0];
    node = md_node(&m->metadata, node)->operands[SIGNATURES];
    for (int level = 0; level < 2; level++) node = md_node(&m->metadata, node)->operands[0];
    MdId empty = md_tuple(&m->metadata, NULL, 0);
    md_node(&m->metadata, node)->operands[INDICES] = empty;
    *part(PART_DXIL) = program_part(PART_DXIL);
}

static void versions_and_tags(void) {
    REFUSED_IN_FILE("Container.PartMatches", VERTEX, 0, drop_semantic_indices());
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, function->symbol.linkage = 5);
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, name_debug_file(number(1)));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, pack_debug_version(0));
    ACCEPTED(VERTEX, 0, pack_debug_version(2));
    REFUSED_IN_FILE("Meta.FlagsUsage", HULL, 0, shader->flags = SHADER_EARLY_DEPTH);
    REFUSED_IN_FILE("Meta.WellFormed", PIXEL, 0, set_type(resource(SRV(TEXTURE_2D)), TY_F32));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, md_kind(&m->metadata, STR("")));
    REFUSED("Meta.VersionSupported", VERTEX, 0, shader->validator_version = 0x1B);
    REFUSED("Sm.Name", VERTEX, 0, shader->model = 0x51);
    REFUSED("Sm.DxilVersion", VERTEX, 1, shader->dxil_version = 0x10);
    REFUSED_IN_FILE("Meta.Target", VERTEX, 0, m->triple = STR("x86_64"));
    REFUSED_IN_FILE("Meta.Known", VERTEX, 0, name_node("mine", TUPLE(number(1))));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, name_node("llvm.dbg.cu", TUPLE(number(1))));
    REFUSED_IN_FILE("Meta.WellFormed", VERTEX, 0, set_properties(TUPLE(number(ENTRY_TAG_FLAGS))));
    REFUSED_IN_FILE("Meta.WellFormed", VERTEX, 0, INPUT("A", 0, 0, 1), OUTPUT("B", 0, 0, 1),
                    shader->view_id_state = (U32Vec){(uint32_t[]){129, 1, 1}, 3, 3});
    REFUSED_IN_FILE("Meta.WellFormed", VERTEX, 0, INPUT("A", 0, 0, 1), OUTPUT("B", 0, 0, 1),
                    shader->view_id_state = (U32Vec){(uint32_t[]){2, 1, 1}, 3, 3});
    REFUSED_IN_FILE("Meta.FlagsUsage", VERTEX, 0, shader->flags = SHADER_DOUBLES);
    REFUSED_IN_FILE("Meta.FlagsUsage", VERTEX, 0, dx(DX_WaveGetLaneCount, TY_VOID));
    REFUSED_IN_FILE("Sm.WaveSizeNeedsSM66or67", COMPUTE, 8, set_wave_tag(ENTRY_TAG_WAVE_SIZE, TUPLE(number(32))));
    REFUSED_IN_FILE("Sm.WaveSizeExpectsOneParam", COMPUTE, 6,
                    set_wave_tag(ENTRY_TAG_WAVE_SIZE, TUPLE(number(32), number(64))));
    REFUSED_IN_FILE("Meta.WellFormed", COMPUTE, 6, set_wave_tag(ENTRY_TAG_WAVE_SIZE, TUPLE(text("wide"))));
    REFUSED_IN_FILE("Sm.WaveSizeRangeNeedsSM68Plus", COMPUTE, 7,
                    set_wave_tag(ENTRY_TAG_WAVE_SIZE_RANGE, TUPLE(number(32), number(64), number(0))));
    REFUSED_IN_FILE("Sm.WaveSizeRangeExpectsThreeParams", COMPUTE, 8,
                    set_wave_tag(ENTRY_TAG_WAVE_SIZE_RANGE, TUPLE(number(32), number(64), number(0), number(0))));
    REFUSED_IN_FILE("Sm.WaveSizeTagDuplicate", COMPUTE, 6, set_wave_tag_twice());
}

static MdId float_field(uint32_t offset) {
    enum { FIELD_OFFSET = 3, FIELD_COMPONENT_TYPE = 7 };
    return TUPLE(number(FIELD_OFFSET), number(offset), number(FIELD_COMPONENT_TYPE), number(COMP_F32));
}

/* A constant buffer of 48 bytes, with a float and an array of two at these offsets. */
static void lay_out(uint32_t first, uint32_t second) {
    TypeId type = type_named_struct(&m->types, STR("Constants"), LIST(TypeId, TY_F32, array(TY_F32, 2)));
    set_type(resource(CBV), type);
    MdId annotation = TUPLE(number(48), float_field(first), float_field(second));
    name_node("dx.typeAnnotations", TUPLE(number(0), md_value(&m->metadata, undef(type)), annotation));
}

static void buffer_layouts(void) {
    ACCEPTED(VERTEX, 0, lay_out(44, 16));
    REFUSED_IN_FILE("Sm.CBufferElementOverflow", VERTEX, 0, lay_out(48, 16));
    REFUSED_IN_FILE("Sm.CBufferArrayOffsetAlignment", VERTEX, 0, lay_out(0, 4));
    REFUSED_IN_FILE("Sm.CBufferOffsetOverlap", VERTEX, 0, lay_out(32, 16));
}

/* One root constant buffer at this register, with the (empty) list of samplers at this offset. */
static void set_root_signature(uint32_t shader_register, uint32_t samplers_at) {
    const uint32_t words[] = {ROOT_VERSION_1_0, 1, 24, 0, samplers_at, 0, ROOT_CBV, VISIBLE_ALL, 36,
                              shader_register,  0};
    shader->root_signature = (Bytes){arena_copy(m->arena, words, sizeof words), sizeof words};
}

static uint8_t *pipeline_strings(void) { return part_bytes(PART_PSV0) + 4 + load_u32(part_bytes(PART_PSV0)) + 8; }

/* Puts an empty block of this kind first in the module's. */
static void insert_block(uint32_t id) {
    enum { HEADER_AT = 4, LENGTH_AT = 8, CONTENTS_AT = 12, ADDED = 12 };
    pack();
    Bytes old = bitcode_write(m).bytes;
    uint8_t *bytes = arena_zeroed(m->arena, old.size + ADDED);
    uint32_t width = load_u32(old.data + HEADER_AT) >> 10 & 15;
    memcpy(bytes, old.data, LENGTH_AT);
    store_u32(bytes + LENGTH_AT, load_u32(old.data + LENGTH_AT) + ADDED / 4);
    store_u32(bytes + CONTENTS_AT, 1 | id << width | 2 << (width + 8));
    store_u32(bytes + CONTENTS_AT + 4, 1);
    memcpy(bytes + CONTENTS_AT + ADDED, old.data + CONTENTS_AT, old.size - CONTENTS_AT);
    part(PART_DXIL)->data = program_write(m->arena, (Program){shader->stage, 0x60, 0x100, {bytes, old.size + ADDED}});
}

static void container_parts(void) {
    ACCEPTED(VERTEX, 0, insert_block(18));
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, insert_block(19));
    REFUSED_IN_FILE("Container.Hash", VERTEX, 0, pack(), seal(), ((uint8_t *)packed.data)[CONTAINER_HASH_OFFSET]++);
    REFUSED_IN_FILE("Container.PartMissing", VERTEX, 0, pack(), part(PART_PSV0)->tag = PART_PRIV);
    REFUSED_IN_FILE("Container.PartRepeated", VERTEX, 0, pack(), add_part(*part(PART_SFI0)));
    REFUSED_IN_FILE("Container.PartInvalid", VERTEX, 0, pack(), part(PART_HASH)->tag = PART_RDAT);
    REFUSED_IN_FILE("Container.PartMatches", VERTEX, 0, pack(), part_bytes(PART_SFI0)[0]++);
    REFUSED_IN_FILE("Container.PartMatches", MISS, 3, pack(), part(PART_RDAT)->data.size -= 4);
    REFUSED_IN_FILE("Container.ContentMatches", VERTEX, 0, pack(), part_bytes(PART_PSV0)[4]++);
    REFUSED_IN_FILE("Container.ContentInvalid", VERTEX, 0, pack(), part(PART_PSV0)->data.size -= 4);
    REFUSED_IN_FILE("Container.UnusedItemInTable", VERTEX, 0, pack(), pipeline_strings()[3] = 0);
    REFUSED_IN_FILE("Sm.ProgramVersion", VERTEX, 0, pack(), part_bytes(PART_DXIL)[0]++);
    REFUSED_IN_FILE("Bitcode.Valid", VERTEX, 0, pack(), m->data_layout = STR("q"), add_part(program_part(PART_ILDB)));
    ACCEPTED(VERTEX, 0, resource(CBV), set_root_signature(0, 44));
    REFUSED("Container.RootSignatureIncompatible", VERTEX, 0, resource(CBV), set_root_signature(1, 44), pack());
    REFUSED("Container.RootSignatureIncompatible", VERTEX, 0, set_root_signature(0, 45), pack());
}

#endif

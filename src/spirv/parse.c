/* One pass over the words, which checks the module's framing and indexes it. */
#include "spirv/module.h"
#include "spirv/opcodes.h"

enum { LAST_VERSION = 0x10600, MAX_BOUND = 0x3FFFFF };

typedef struct {
    Job *job;
    SpirvModule *module;
    uint32_t at, length; /* of the instruction being read */
    bool in_function;
    uint32_t block; /* the open one, or 0 */
} Parser;

static uint32_t swap_bytes(uint32_t n) { return n >> 24 | (n >> 8 & 0xFF00) | (n << 8 & 0xFF0000) | n << 24; }

void spirv_malformed_at(Job *job, const SpirvModule *module, uint32_t at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Str problem = str_vformat(&job->arena, format, args);
    va_end(args);
    const char *name = spirv_opcode_name(spirv_opcode(module, at));
    job_fail(job, JOB_BAD_INPUT, spirv_span(module, at), "%s%s %s", name ? "Op" : "", name ? name : "the instruction",
             problem.data);
}

Str spirv_string(const SpirvModule *module, uint32_t at, uint32_t length) {
    const char *text = (const char *)(module->words + at), *end = memchr(text, 0, (size_t)4 * length);
    return (Str){text, end ? (uint32_t)(end - text) : 4 * length};
}

static _Noreturn void malformed(const Parser *p, const char *problem) {
    spirv_malformed_at(p->job, p->module, p->at, "%s", problem);
}

/* Counts from the opcode. */
static uint32_t word(const Parser *p, uint32_t i) {
    if (i >= p->length) malformed(p, "has too few operands");
    return p->module->words[p->at + i];
}

static SpirvDef *def_at(const Parser *p, uint32_t i) {
    uint32_t id = word(p, i);
    if (!id || id >= p->module->bound)
        spirv_malformed_at(p->job, p->module, p->at, "names %%%u, which is outside the module's bound", id);
    return &p->module->defs[id];
}

static Str string_at(const Parser *p, uint32_t i) {
    word(p, i);
    Str text = spirv_string(p->module, p->at + i, p->length - i);
    if (text.size == 4 * (p->length - i)) malformed(p, "has a string with no end");
    return text;
}

static void add_note(Parser *p, SpirvDef *target, uint32_t member, NoteKind kind, uint32_t i) {
    word(p, i);
    if (target->at && spirv_opcode(p->module, target->at) == SpvOpDecorationGroup)
        malformed(p, "comes after its group");
    SpirvNote note = {p->at + i, (uint16_t)(p->length - i), (uint16_t)kind, member, target->notes};
    target->notes = p->module->notes.count;
    VEC_PUSH(&p->job->arena, &p->module->notes, note);
}

static void read_decoration(Parser *p) {
    SpirvDef *target = def_at(p, 1);
    uint32_t decoration = word(p, 2);
    if (decoration == SpvDecorationRelaxedPrecision) return;

    if (decoration == SpvDecorationBuiltIn && word(p, 3) == SpvBuiltInWorkgroupSize)
        p->module->workgroup_size = word(p, 1);
    if (decoration == SpvDecorationNoContraction ||
        (decoration == SpvDecorationFPFastMathMode && !spirv_allows_fast_maths(word(p, 3))))
        target->flags |= DEF_EXACT;
    add_note(p, target, NO_MEMBER, NOTE_DECORATION, 2);
}

static void read_group_decoration(Parser *p, bool of_members) {
    enum { MAX_GROUP_NOTES = 64 };
    const SpirvDef *group = def_at(p, 1);
    if (spirv_defined_by(p->module, word(p, 1)) != SpvOpDecorationGroup) malformed(p, "does not name a group");
    for (uint32_t note = group->notes, count = 1; note; note = p->module->notes.items[note].next)
        if (count++ > MAX_GROUP_NOTES) malformed(p, "names a group of more than 64 decorations");
    for (uint32_t i = 2; i < p->length; i += 1 + of_members) {
        SpirvDef *target = def_at(p, i);
        target->flags |= group->flags & DEF_EXACT;
        add_note(p, target, of_members ? word(p, i + 1) : NO_MEMBER, NOTE_GROUP, 1);
    }
}

static void read_import(Parser *p) {
    Str name = string_at(p, 2);
    if (str_is(name, "GLSL.std.450"))
        def_at(p, 1)->flags |= DEF_GLSL_SET;
    else if (str_starts_with(name, STR("NonSemantic.")) || str_is(name, "OpenCL.DebugInfo.100") ||
             str_is(name, "DebugInfo"))
        def_at(p, 1)->flags |= DEF_NON_SEMANTIC_SET;
}

static Stage stage_of(const Parser *p, uint32_t model) {
    switch (model) {
    case SpvExecutionModelVertex: return STAGE_VERTEX;
    case SpvExecutionModelTessellationControl: return STAGE_HULL;
    case SpvExecutionModelTessellationEvaluation: return STAGE_DOMAIN;
    case SpvExecutionModelGeometry: return STAGE_GEOMETRY;
    case SpvExecutionModelFragment: return STAGE_PIXEL;
    case SpvExecutionModelGLCompute: return STAGE_COMPUTE;
    case SpvExecutionModelTaskEXT: return STAGE_AMPLIFICATION;
    case SpvExecutionModelMeshEXT: return STAGE_MESH;
    case SpvExecutionModelRayGenerationKHR: return STAGE_RAY_GENERATION;
    case SpvExecutionModelIntersectionKHR: return STAGE_INTERSECTION;
    case SpvExecutionModelAnyHitKHR: return STAGE_ANY_HIT;
    case SpvExecutionModelClosestHitKHR: return STAGE_CLOSEST_HIT;
    case SpvExecutionModelMissKHR: return STAGE_MISS;
    case SpvExecutionModelCallableKHR: return STAGE_CALLABLE;
    default: spirv_require_capabilities(p->job, p->module); malformed(p, "has an unknown execution model");
    }
}

static void read_entry_point(Parser *p) {
    Str name = string_at(p, 3);
    uint32_t interface = 3 + name.size / 4 + 1;
    SpirvEntry entry = {.name = {name, stage_of(p, word(p, 1))},
                        .at = p->at,
                        .function = word(p, 2),
                        .interface = p->module->words + p->at + interface,
                        .interface_count = p->length - interface};
    VEC_PUSH(&p->job->arena, &p->module->entries, entry);
}

static void begin_function(Parser *p) {
    SpirvModule *module = p->module;
    word(p, 4);
    p->in_function = true;
    def_at(p, 2)->block = module->blocks.count;
    VEC_PUSH(&p->job->arena, &module->functions, (SpirvFunction){.at = p->at, .first_block = module->blocks.count});
}

static bool may_be_global(const SpirvRow *row) {
    return row->handler == HANDLER_ignore || row->handler == HANDLER_type || row->handler == HANDLER_zero ||
           row->handler == HANDLER_constant;
}

static void read_global(Parser *p, uint32_t opcode, const SpirvRow *row) {
    SpirvModule *module = p->module;
    Arena *arena = &p->job->arena;
    switch (opcode) {
    case SpvOpCapability: word(p, 1), spirv_note_capability(module, p->at); break;
    case SpvOpExtInstImport: read_import(p); break;
    case SpvOpEntryPoint: read_entry_point(p); break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId: word(p, 2), VEC_PUSH(arena, &module->modes, p->at); break;
    case SpvOpName: add_note(p, def_at(p, 1), NO_MEMBER, NOTE_NAME, 2); break;
    case SpvOpMemberName: add_note(p, def_at(p, 1), word(p, 2), NOTE_NAME, 3); break;
    case SpvOpDecorate: read_decoration(p); break;
    case SpvOpMemberDecorate: add_note(p, def_at(p, 1), word(p, 2), NOTE_DECORATION, 3); break;
    case SpvOpGroupDecorate: read_group_decoration(p, false); break;
    case SpvOpGroupMemberDecorate: read_group_decoration(p, true); break;
    case SpvOpFunction: begin_function(p); break;
    case SpvOpVariable:
        if ((word(p, 3) == SpvStorageClassPrivate && module->uses & USES_RAY_QUERY) || p->length > 4)
            VEC_PUSH(arena, &module->initialised, word(p, 2));
        break;
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantCompositeReplicateEXT:
    case SpvOpSpecConstantOp: VEC_PUSH(arena, &module->specialisations, word(p, 2)); break;
    case SpvOpConstantComposite:
    case SpvOpConstantCompositeReplicateEXT: break;
    case SpvOpExtInst:
    case SpvOpExtInstWithForwardRefsKHR:
        if (def_at(p, 3)->flags & DEF_GLSL_SET) malformed(p, "is outside every function");
        break;
    default:
        if (!may_be_global(row) || opcode == SpvOpLabel) malformed(p, "is outside every function");
    }
}

static void begin_block(Parser *p) {
    SpirvModule *module = p->module;
    if (p->block) malformed(p, "starts a block before the last one has ended");
    p->block = def_at(p, 1)->block = module->blocks.count;
    VEC_PUSH(&p->job->arena, &module->blocks, (SpirvBlock){.at = p->at, .function = module->functions.count - 1});
    VEC_LAST(&module->functions).block_count++;
}

static void end_function(Parser *p) {
    if (p->block) malformed(p, "ends a function before its last block has ended");
    if (!VEC_LAST(&p->module->functions).block_count) {
        spirv_require_capabilities(p->job, p->module);
        malformed(p, "ends a function that has no body");
    }
    p->in_function = false;
    spirv_analyse_flow(p->job, p->module);
}

static void read_between_blocks(Parser *p, uint32_t opcode) {
    if (opcode == SpvOpFunctionParameter && !VEC_LAST(&p->module->functions).block_count)
        def_at(p, 2)->block = p->module->blocks.count;
    else if (opcode == SpvOpExtInst ? !(def_at(p, 3)->flags & DEF_NON_SEMANTIC_SET)
                                    : opcode != SpvOpLine && opcode != SpvOpNoLine)
        malformed(p, "is outside every block");
}

static void read_in_function(Parser *p, uint32_t opcode, const SpirvRow *row) {
    if (opcode == SpvOpLabel) {
        begin_block(p);
    } else if (opcode == SpvOpFunctionEnd) {
        end_function(p);
    } else if (!p->block) {
        read_between_blocks(p, opcode);
    } else if (spirv_ends_block(row)) {
        p->module->blocks.items[p->block].end_at = p->at;
        p->block = 0;
    } else if (opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge) {
        word(p, 2);
        p->module->blocks.items[p->block].merge_at = p->at;
    } else if (opcode == SpvOpFunction || opcode == SpvOpFunctionParameter) {
        malformed(p, "is inside a block");
    }
}

static void read_instruction(Parser *p) {
    uint32_t opcode = spirv_opcode(p->module, p->at);
    const SpirvRow *row = spirv_row(opcode);
    if (!row) {
        if (p->in_function && !p->module->unknown_instruction) p->module->unknown_instruction = p->at;
        return;
    }
    uint32_t result = spirv_result_words(row);
    if (result) {
        SpirvDef *def = def_at(p, result);
        if (def->at) spirv_malformed_at(p->job, p->module, p->at, "defines %%%u a second time", word(p, result));
        def->at = p->at;
        def->block = p->block;
    }
    (p->in_function ? read_in_function : read_global)(p, opcode, row);
}

static void read_header(Job *job, SpirvModule *module, Bytes input) {
    if (input.size % 4 || input.size < 4 * SPIRV_HEADER_WORDS) {
        Span end = {(uint32_t)(input.size - 1) & ~3u, (uint32_t)input.size};
        job_fail(job, JOB_BAD_INPUT, end, "the module is cut short: SPIR-V is at least five words of four bytes");
    }
    uint32_t *words = arena_copy(&job->arena, input.data, input.size);
    module->words = words;
    module->word_count = (uint32_t)(input.size / 4);
    if (words[0] != SpvMagicNumber)
        for (uint32_t i = 0; i < module->word_count; i++) words[i] = swap_bytes(words[i]);
    if (words[1] > LAST_VERSION || words[1] >> 16 != 1)
        job_fail(job, JOB_UNSUPPORTED, (Span){4, 8}, "this is SPIR-V %u.%u; dxilc reads 1.0 to 1.6", words[1] >> 16,
                 words[1] >> 8 & 0xFF);
    module->bound = words[3];
    if (module->bound > MAX_BOUND)
        job_fail(job, JOB_BAD_INPUT, (Span){12, 16}, "the module's bound of %u ids is past SPIR-V's limit of %d",
                 module->bound, MAX_BOUND);
}

static void check_entry_points(Job *job, const SpirvModule *module) {
    VEC_EACH (const SpirvEntry, entry, &module->entries) {
        if (spirv_defined_by(module, entry->function) != SpvOpFunction)
            spirv_malformed_at(job, module, entry->at, "names %%%u, which is not a function", entry->function);
    }
}

const SpirvModule *spirv_parse(Job *job, Bytes input) {
    SpirvModule *module = NEW(&job->arena, SpirvModule);
    read_header(job, module, input);
    module->defs = NEW_ARRAY(&job->arena, SpirvDef, module->bound);
    VEC_RESERVE(&job->arena, &module->notes, 64);
    VEC_PUSH(&job->arena, &module->notes, (SpirvNote){0});
    VEC_PUSH(&job->arena, &module->moves, (SpirvMove){0});
    VEC_PUSH(&job->arena, &module->blocks, (SpirvBlock){0});

    Parser p = {.job = job, .module = module};
    for (p.at = SPIRV_HEADER_WORDS; p.at < module->word_count; p.at += p.length) {
        p.length = spirv_length(module, p.at);
        if (!p.length || p.length > module->word_count - p.at)
            job_fail(job, JOB_BAD_INPUT, (Span){4 * p.at, 4 * p.at + 4},
                     "the instruction claims %u words, and the module has %u left", p.length,
                     module->word_count - p.at);
        read_instruction(&p);
    }
    if (p.in_function) spirv_malformed_at(job, module, VEC_LAST(&module->functions).at, "has no OpFunctionEnd");
    check_entry_points(job, module);
    return module;
}

uint32_t spirv_entry_count(const SpirvModule *module) { return module->entries.count; }
SpirvEntryName spirv_entry_name(const SpirvModule *module, uint32_t entry) { return module->entries.items[entry].name; }

/* A parsed module: its words, with an index of where each id is defined and decorated, and each function's control
 * flow. Types depend on specialisation, so they and all operands are read when an entry point is lowered. */
#ifndef DXILC_SPIRV_MODULE_H
#define DXILC_SPIRV_MODULE_H

#include "spirv/enumerants.h"
#include "spirv/spirv.h"

enum { SPIRV_HEADER_WORDS = 5 };

/* What every use of a result must know, without a search among its notes. */
enum { DEF_EXACT = 1, DEF_GLSL_SET = 2, DEF_NON_SEMANTIC_SET = 4 };

typedef struct {
    uint32_t at;    /* the word offset of its instruction; 0 if nothing defines the id */
    uint32_t block; /* 0 outside functions. A function and its parameters count as being in its first block */
    uint32_t notes; /* the first of a list in SpirvModule.notes, or 0 */
    uint32_t flags;
} SpirvDef;

typedef enum { NOTE_NAME, NOTE_DECORATION, NOTE_GROUP } NoteKind;

#define NO_MEMBER UINT32_MAX

/* A name or decoration of an id. */
typedef struct {
    uint32_t at;     /* the word offset of the name, the decoration or the group's id */
    uint16_t length; /* the words from there to the end of the instruction */
    uint16_t kind;
    uint32_t member, next;
} SpirvNote;

/* What a block hands to a phi of a successor. */
typedef struct {
    uint32_t phi_at, value, next;
} SpirvMove;

typedef struct {
    uint32_t at, merge_at, end_at; /* its label, its merge instruction or 0, and its terminator */
    uint32_t function;
    uint32_t moves;        /* the first of a list in SpirvModule.moves, or 0 */
    uint32_t position;     /* in its function's order */
    uint32_t enter, leave; /* it dominates the blocks whose `enter` is in [enter, leave); both 0 if it is unreachable */
    uint32_t loop_end;     /* of a loop's header: the position after the last block that branches back; else 0 */
    bool goes_round;       /* a path inside its innermost loop leads from it back to the header */
} SpirvBlock;

typedef struct {
    uint32_t at;
    uint32_t first_block, block_count;
    const uint32_t *order; /* the reachable blocks, each after those that branch forward to it, loops in one piece */
    uint32_t order_count;
} SpirvFunction;

typedef struct {
    SpirvEntryName name;
    uint32_t at, function;
    const uint32_t *interface;
    uint32_t interface_count;
} SpirvEntry;

/* Capabilities and other facts of a whole module that change how it is lowered. */
enum {
    USES_CLIP_DISTANCE = 1,
    USES_CULL_DISTANCE = 2,
    USES_MEMORY_MODEL = 4,
    USES_RAY_QUERY = 8,
    USES_INNER_COVERAGE = 16
};

struct SpirvModule {
    const uint32_t *words;
    uint32_t word_count, bound;
    SpirvDef *defs;
    VEC(SpirvNote) notes; /* item 0 of these three is unused */
    VEC(SpirvMove) moves;
    VEC(SpirvBlock) blocks;
    VEC(SpirvFunction) functions;
    VEC(SpirvEntry) entries;
    U32Vec modes;            /* the word offsets of the execution modes */
    U32Vec specialisations;  /* ids of the specialisation constants and of what is computed from them, in order */
    U32Vec initialised;      /* ids of the global variables that have an initialiser, or may hold a ray query */
    uint32_t workgroup_size; /* the id with that built-in decoration, or 0 */
    uint32_t uses;

    /* Word offsets, or 0, of the first of each that dxilc lacks. */
    uint32_t unknown_capability, unknown_instruction;
};

static inline uint32_t spirv_opcode(const SpirvModule *module, uint32_t at) { return module->words[at] & 0xFFFF; }
static inline uint32_t spirv_length(const SpirvModule *module, uint32_t at) { return module->words[at] >> 16; }

static inline Span spirv_span(const SpirvModule *module, uint32_t at) {
    return (Span){4 * at, 4 * (at + spirv_length(module, at))};
}

/* The opcode that defines an id; OpNop if none does. Any number is safe. */
static inline uint32_t spirv_defined_by(const SpirvModule *module, uint32_t id) {
    return id < module->bound && module->defs[id].at ? spirv_opcode(module, module->defs[id].at) : SpvOpNop;
}

/* The storage class of an id that an OpVariable outside functions defines. */
static inline uint32_t spirv_storage_of(const SpirvModule *module, uint32_t id) {
    return module->words[module->defs[id].at + 3];
}

static inline bool spirv_dominates(const SpirvModule *module, uint32_t a, uint32_t b) {
    const SpirvBlock *blocks = module->blocks.items;
    return blocks[a].enter <= blocks[b].enter && blocks[b].enter < blocks[a].leave;
}

/* DXIL's `fast` is all or nothing, so a mode must grant each of its assumptions. */
static inline bool spirv_allows_fast_maths(uint32_t mode) {
    enum { ORDINARY_NUMBERS = 15, MAY_CONTRACT_AND_REORDER = 0x30000 };
    return mode & SpvFPFastMathModeFastMask ||
           (mode & (ORDINARY_NUMBERS | MAY_CONTRACT_AND_REORDER)) == (ORDINARY_NUMBERS | MAY_CONTRACT_AND_REORDER);
}

/* The string in `length` words from `at`, up to its zero byte or, if it lacks one, their end. */
Str spirv_string(const SpirvModule *module, uint32_t at, uint32_t length);

/* Reports the instruction at a word offset, under its name. */
_Noreturn void spirv_malformed_at(Job *job, const SpirvModule *module, uint32_t at, const char *format, ...)
    PRINTF_LIKE(4);

/* The labels that a terminator names are every `step`th word of [first, end), after `lone` if that is not 0. */
typedef struct {
    uint32_t lone, first, end, step;
} SpirvTargets;

SpirvTargets spirv_targets(const SpirvModule *module, uint32_t terminator_at);

/* Orders the blocks of the module's last function, and finds its loops, dominators and moves. */
void spirv_analyse_flow(Job *job, SpirvModule *module);

/* Notes an OpCapability in the module; and fails the job if one was declared that dxilc lacks. */
void spirv_note_capability(SpirvModule *module, uint32_t at);
void spirv_require_capabilities(Job *job, const SpirvModule *module);

#endif

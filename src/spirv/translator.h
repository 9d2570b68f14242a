/* The state of lowering one entry point into one IR function, and what every instruction's handler uses.
 *
 * Types, constants and global variables are lowered when something first names them. A handler finds the operands that
 * its signature describes (see opcode_table.h) already checked, in `t->in.args`. */
#ifndef DXILC_SPIRV_TRANSLATOR_H
#define DXILC_SPIRV_TRANSLATOR_H

#include "lower/maths.h"
#include "lower/place.h"
#include "lower/texture.h"
#include "spirv/decorations.h"
#include "spirv/opcodes.h"

enum {
    SPIRV_MAX_NESTING = 300,          /* of types, of constants and of calls */
    SPIRV_MAX_INSTRUCTIONS = 1 << 22, /* after inlining */
};

typedef struct {
    uint8_t dim, format;
    bool depth, arrayed, multisampled, storage;
} ImageTraits;

typedef struct SpirvType {
    uint32_t opcode, depth;
    uint32_t count;                  /* of components, columns, elements or members; 0 for a runtime array */
    uint32_t storage;                /* of a pointer */
    uint8_t alignment;               /* of data that has an explicit layout which DXIL can follow; else 0 */
    bool has_bare_matrix;            /* a matrix, or an array of them, whose stride a member must give */
    ImageTraits image;               /* of an image */
    const DataType *data;            /* NULL unless it is plain data */
    const struct SpirvType *element; /* also what a pointer points at, an image holds, or a sampled image samples */
    const struct SpirvType **members;
    const Decorations *decorations, *member_decorations; /* of an array, struct or pointer; of a struct */
} SpirvType;

/* A variable that holds resources. DXIL's samplers are plain or comparison, while SPIR-V's are what each use needs. */
typedef struct {
    Binding binding;
    Binding *samplers; /* by SamplerKind; NULL if it has none */
    ImageTraits image;
    const DataType *texel; /* the scalar that an image holds */
} ResourceVariable;

/* A resource, or an array of them that starts at `index`. */
typedef struct {
    ResourceVariable *variable;
    Value index; /* 0 if the variable is no array */
} ResourceRef;

typedef enum {
    ITEM_NONE,
    ITEM_TYPE,
    ITEM_DATA,
    ITEM_PLACE,    /* a pointer to data */
    ITEM_RESOURCE, /* an image, sampler or acceleration structure; or a pointer to one, or to an array of resources */
    ITEM_TEXEL,
    ITEM_HOLDER,    /* a variable that holds a pointer or a resource */
    ITEM_UNDEFINED, /* an undefined pointer or resource */
} ItemKind;

/* What an id stands for. */
typedef struct {
    ItemKind kind;
    const SpirvType *type;
    union {
        Val val;
        const Place *place;
        struct {
            ResourceRef resource, sampler; /* the second only in a sampled image */
        };
        const TextureAccess *texel;
        struct Meeting *holder;
    };
} Item;

typedef struct {
    uint32_t at, opcode, detail;
    const SpirvType *type; /* of the result */
    uint32_t id;
    const uint32_t *operands; /* those after the result */
    uint32_t count;
    const Val *args; /* by the same numbers */
} Instruction;

/* Execution modes. In the enumerations of shader/entry.h, 0 is "not given". */
typedef struct {
    uint32_t threads[3];
    uint32_t domain, partitioning, winding;
    uint32_t input_primitive, output_topology, output_vertices, output_primitives, invocations;
    Semantic depth;
    const char *denormals; /* the value of the attribute fp32-denorm-mode, or NULL */
    bool point_mode, early_tests, interlocked, exact, linear_derivatives, halves_round_to_even, helpers_stay_active;
} Modes;

/* What an attempt at lowering an entry point found out too late, for the next attempt. */
typedef struct {
    uint32_t attempt;
    bool again;
    bool mesh_in_memory;      /* see mesh.c */
    bool loops_need_exits;    /* a task shader has a loop that never ends, and each of its paths must dispatch */
    bool hull_shares_outputs; /* see hull.c, for these three */
    uint32_t hull_barriers;
    IntMap hull_writes;
    IntMap closed;           /* ids of the specialisation constants that decide a size or a literal */
    IntMap late_outputs;     /* the semantics of built-ins that are first stored after a vertex is emitted */
    IntMap not_tables;       /* ids of the variables that change after they are given a constant */
    IntMap writable_buffers; /* the bindings that are read-only in one variable and writable in another */
} Lessons;

static inline void spirv_learn(Lessons *lessons, Arena *arena, IntMap *lesson, uint64_t key) {
    if (int_map_get(lesson, key)) return;
    int_map_set(arena, lesson, key, 1);
    lessons->again = true;
}

typedef struct Translator {
    Lower *l;
    Builder *b;
    Module *m;
    Job *job;
    Arena *arena;
    const SpirvModule *module;
    const SpirvEntry *entry;
    Stage stage;
    Modes modes;
    Lessons *lessons;

    Instruction in;
    uint32_t block; /* the current one in the module; 0 while a global is being lowered */
    Item **items;   /* by id */
    uint32_t nesting, instruction_count;

    /* control.c */
    struct Call *call;
    BlockId exit; /* where the invocation ends */
    struct Meeting **phis;
    uint32_t open_loops, call_count;
    uint32_t wave_operations, quad_operations; /* so far; the first includes the second */
    Var demoted;
    bool accepts_variables; /* the stage is set up far enough to lower them, and no type or constant is being read */
    bool globals_are_initialised;
    bool stopping; /* nothing more of this invocation is wanted */

    /* constants.c */
    IntMap overrides;             /* from a SpecId to 1 + its place in `given` */
    const dxilc_override **given; /* the options' overrides, each joined with any earlier one for its constant */
    struct Translator *closed;    /* gives the values of specialisation constants that are open here; else NULL */
    bool registers_overrides;     /* false where the translator only serves another */
    uint32_t override_count;

    IntMap buffer_classes; /* resources.c */
    IntMap layouts;        /* layouts.c */
    VEC(const SourceLayout *) member_layouts;

    /* stages.h */
    VEC(struct StageVariable *) outputs;
    uint32_t input_vertices;
    bool outputs_are_known, per_sample, counts_subgroups;
    bool flattened;  /* the workgroup is one row in DXIL, though not in the source */
    bool rehearsing; /* the invocation runs only to find its outputs, and must have no other effect */
    const struct Interpolant *interpolant; /* while an interpolation function reads an input */
    struct Hull *hull;
    struct Mesh *mesh;

} Translator;

#define AS_HANDLER_DECLARATION(name) void spirv_op_##name(Translator *t);
SPIRV_HANDLERS(AS_HANDLER_DECLARATION)

/* translator.c */

Translator *spirv_new_translator(Lower *l, const SpirvModule *module, const SpirvEntry *entry, Lessons *lessons);

/* Lowers the instruction at a word offset. */
void spirv_run(Translator *t, uint32_t at);

/* Runs the current instruction as another, whose operands are those after the first `skipped`. */
void spirv_run_as(Translator *t, const SpirvRow *row, uint32_t skipped);

/* Both report the current instruction: "OpName PROBLEM", and "WHAT has no form in DXIL". */
_Noreturn void spirv_malformed(const Translator *t, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void spirv_unsupported(const Translator *t, const char *format, ...) PRINTF_LIKE(2);

static inline void spirv_expect(const Translator *t, bool condition, const char *problem) {
    if (!condition) spirv_malformed(t, "%s", problem);
}

static inline void spirv_expect_types(const Translator *t, bool condition) {
    spirv_expect(t, condition, "has a result or operand of the wrong type");
}

/* These count work against SPIRV_MAX_INSTRUCTIONS. */
_Noreturn void spirv_fail_limit(const Translator *t);

static inline void spirv_spend_many(Translator *t, uint32_t steps) {
    if (steps > SPIRV_MAX_INSTRUCTIONS - t->instruction_count) spirv_fail_limit(t);
    t->instruction_count += steps;
}

static inline void spirv_spend(Translator *t) { spirv_spend_many(t, 1); }

/* `stages` has STAGE_BITs. */
void spirv_expect_stage(const Translator *t, unsigned stages);

static inline uint32_t spirv_word(const Translator *t, uint32_t operand) {
    spirv_expect(t, operand < t->in.count, "has too few operands");
    return t->in.operands[operand];
}

/* What an id stands for here. Its definition must dominate this use. */
const Item *spirv_item(Translator *t, uint32_t id);
const Item *spirv_item_of_kind(Translator *t, uint32_t id, ItemKind kind);

/* The result type of the instruction at a word offset, without lowering the instruction. */
static inline const SpirvType *spirv_result_type_at(Translator *t, uint32_t at) {
    return spirv_item_of_kind(t, t->module->words[at + 1], ITEM_TYPE)->type;
}

static inline const Item *spirv_operand(Translator *t, uint32_t operand, ItemKind kind) {
    return spirv_item_of_kind(t, spirv_word(t, operand), kind);
}

static inline Value spirv_scalar(const Translator *t, uint32_t operand) { return t->in.args[operand].at[0]; }

void spirv_bind(Translator *t, uint32_t id, Item item);

/* These give the current instruction its result. */
void spirv_give(Translator *t, Val val);
void spirv_give_scalar(Translator *t, Value scalar);
void spirv_give_place(Translator *t, Place place);

/* A value for what cannot be had. If it survives the optimiser, the compile is refused. */
typedef enum {
    STAND_IN_POINT_SIZE,
    STAND_IN_POINT_COORD,
    STAND_IN_REHEARSED,
    STAND_IN_SHARED_OUTPUT,
    STAND_IN_COUNT
} StandIn;
Value spirv_stand_in(Translator *t, StandIn what, TypeId type);
Val spirv_stand_in_value(Translator *t, StandIn what, const DataType *type);
void spirv_give_stand_in(Translator *t, StandIn what);
const char *spirv_stand_in_name(StandIn what);

/* types.c */

/* Integers that differ only in signedness count as the same. */
bool spirv_same_type(const SpirvType *a, const SpirvType *b);
bool spirv_same_numbers(const DataType *a, const DataType *b); /* of scalars, vectors and matrices */

static inline bool spirv_is_array(const SpirvType *type) {
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

/* What an array holds, through any further arrays; any other type is itself. */
static inline const SpirvType *spirv_innermost(const SpirvType *type) {
    while (spirv_is_array(type)) type = type->element;
    return type;
}

/* Of a scalar or vector. */
static inline bool spirv_is_integer(const DataType *type) { return type->scalar != TY_I1 && !data_is_float(type); }

static inline bool spirv_is_vector(const DataType *type, TypeId scalar, uint32_t count) {
    return type && type->kind <= DATA_VECTOR && type->scalar == scalar && type->count == count;
}

/* The type of a member, element, column or component; an error if there is no such thing. */
const SpirvType *spirv_part_type(const Translator *t, const SpirvType *type, uint32_t index);

/* constants.c */

/* Lowers every specialisation constant, at the top of the function. */
void spirv_specialise(Translator *t);

/* The value of a constant, which is then not left open. */
Val spirv_constant(Translator *t, uint32_t id);
uint32_t spirv_literal(Translator *t, uint32_t id); /* of an integer; past 32 bits it is UINT32_MAX */

/* control.c */

/* Lowers one invocation of the entry point, which ends at a reachable position unless it never does. */
void spirv_invoke(Translator *t);

Value spirv_is_helper(Translator *t);

/* variables.c */

/* Gives variables their initial values, at the start of an invocation. */
void spirv_initialise_globals(Translator *t);

/* The OpVariable of this storage class in the entry point's interface, from `*next` on; 0 if none is left. */
uint32_t spirv_next_interface_variable(Translator *t, uint32_t storage, uint32_t *next);

/* The type that a global variable holds, without lowering the variable. */
const SpirvType *spirv_variable_type(Translator *t, uint32_t id);

/* accesses.c */

/* These check that the place can be written, and the second that the types agree. */
void spirv_store(Translator *t, const Place *place, Val val);
void spirv_store_item(Translator *t, const Item *pointer, const Item *value);

/* Whether anything so far has read or written a part of a variable. */
bool spirv_is_touched(const Place *place);

/* pointers.c. Variable pointers stay within one storage buffer or one workgroup array. */

bool spirv_differ_only_in_offset(const Place *a, const Place *b);
Value spirv_pointer_offset(Translator *t, const Place *place);
void spirv_set_pointer_offset(Place *place, Value offset);

/* resources.c */

/* These give a place once they reach a buffer, and else a resource. */
Item spirv_resource_variable(Translator *t, const Decorations *decorations);
void spirv_declare_all_bindings(Translator *t);
Item spirv_resource_element(Translator *t, Item array, const SpirvType *element, Value index);

static inline uint64_t spirv_binding_key(const Binding *binding) {
    return (uint64_t)binding->source.group << 32 | binding->source.binding;
}

/* Producers mark non-uniform indices in several ways, and often forget to, so each index counts as one. */
static inline Descriptor spirv_descriptor(ResourceRef ref, Binding *binding) {
    return (Descriptor){binding, ref.index, true};
}

/* builtins.c */
Value spirv_sample_mask(Translator *t); /* the samples that this invocation shades */

/* arithmetic.c */

void spirv_expect_derivatives(const Translator *t);

/* subgroups.c */

/* One word of a built-in mask such as SubgroupGeMask. */
Value spirv_lane_mask(Translator *t, uint32_t builtin, uint32_t word);

/* layouts.c */

const SourceLayout *spirv_source_layout(Translator *t, const SpirvType *block);

/* modes.c */

Modes spirv_read_modes(Translator *t);

#endif

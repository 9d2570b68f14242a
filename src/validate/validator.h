/* What the checks share. validate.c runs them in the order in which they are declared here.
 *
 * Where Microsoft's validator lets a doubtful value through, so do these checks: a container that it signs is valid. */
#ifndef DXILC_VALIDATE_VALIDATOR_H
#define DXILC_VALIDATE_VALIDATOR_H

#include "container/container.h"
#include "ir/cfg.h"
#include "validate/findings.h"

/* What an entry point's instructions were seen to do. */
typedef struct EntryFacts {
    const Entry *entry;
    uint8_t *written[SIG_KIND_COUNT]; /* for each element, a mask of columns */
    bool reads_coverage, reads_inner_coverage, reads_view_id;
    struct EntryFacts *next_hull; /* with the same patch constant function */
} EntryFacts;

typedef struct {
    Value global, first_user;
} SharedUse;

typedef VEC(struct Body *) BodyList;

/* A function that is defined. */
typedef struct Body {
    const Function *function;
    Cfg cfg;
    BodyList callees;
    VEC(SharedUse) shared_uses;
    struct Body *last_caller; /* keeps `callees` free of repeats */

    EntryFacts *entry; /* NULL unless it is an entry point */
    EntryFacts *hulls; /* the entry points whose patch constant function it is */
    uint32_t stage;    /* STAGE_LIBRARY for a library's plain function */
    bool is_entered;   /* an entry point or an exported function leads to it */

    /* For searches of the call graph. */
    bool searched, on_call_path;
    uint32_t visit;

    Value set_mesh_counts, get_mesh_payload, dispatch_mesh;
    bool completes_records;
} Body;

typedef struct {
    Body *body; /* NULL for a declaration */

    /* Of a dx.op function, once a call has shown that it is well declared. */
    TypeId overload;
    uint8_t dx_class;
    uint8_t handle_operands; /* a bit for each */
} FunctionFacts;

/* Validator.marks. */
enum {
    MARK_USED_BY_INSTRUCTION = 1, /* a global or function; calling it does not count */
    MARK_USED_BY_CONSTANT = 2,
    MARK_CALLED = 4,
    MARK_VISITED = 8,      /* a constant whose operands have been marked */
    MARK_RESOURCE = 16,    /* a library's resource, or an instruction that leads from it */
    MARK_DIMENSION_0 = 32, /* and three more: a phi was searched for sources of this member of GetDimensions */
};

typedef struct {
    Findings findings;
    Arena *arena;
    Module *m;
    Shader *shader;
    bool was_read; /* so the reader has checked the types of instructions */
    bool has_malformed_operation;

    /* For each Value. A function's number is its place in `functions`, and an instruction's its turn in the walk that
     * checks dominance. For a groupshared global or a case constant, it tells who used it last. */
    uint32_t *numbers;
    uint16_t *marks;
    uint32_t last_number;

    uint8_t *type_marks;
    FunctionFacts *functions;
    BodyList bodies;
    EntryFacts *entries;       /* parallel to shader->entries */
    IntMap counter_directions; /* by UAV */
    IntMap struct_annotations; /* an MdId by TypeId */
    uint32_t repeated_steps;   /* see repeat_for_entry */
    uint32_t buffer_fields;    /* laid out so far */

    Body *body; /* whose instructions are being checked */
} Validator;

#define REPORT(v, ...) report(&(v)->findings, __VA_ARGS__)
#define SHOWN(v, name) shown_name(&(v)->findings, name)
#define MODEL_ARG(version) (version) >> 4, (version)&15 /* for "%u.%u" */

static inline void look_at(Validator *v, Place place) { v->findings.at = place; }

static inline FunctionFacts *facts_of(const Validator *v, const Function *function) {
    return &v->functions[v->numbers[function->symbol.value]];
}

static inline const Inst *operand(const Validator *v, const Inst *inst, uint32_t i) {
    return ir_inst(v->m, inst->arg[i]);
}

static inline bool is_undef(const Validator *v, const Inst *inst, uint32_t i) {
    return operand(v, inst, i)->op == OP_UNDEF;
}

static inline bool is_constant_expression(const Inst *inst) { return inst->op >= OP_ADD && !inst->block; }

/* TY_NONE for anything but a pointer. */
static inline TypeId pointee(const Validator *v, TypeId type) {
    return ir_type(v->m, type)->kind == KIND_POINTER ? ir_type(v->m, type)->element : TY_NONE;
}

static inline TypeId without_arrays(const Validator *v, TypeId type) {
    while (ir_type(v->m, type)->kind == KIND_ARRAY) type = ir_type(v->m, type)->element;
    return type;
}

static inline bool is_struct(const Validator *v, TypeId type) { return ir_type(v->m, type)->kind == KIND_STRUCT; }
static inline bool uses_minimum_precision(const Validator *v) { return !(v->shader->flags & SHADER_NATIVE_16_BIT); }

static inline bool stage_has_groups(uint32_t stage) {
    return stage_bit(stage) & (GROUP_STAGES | STAGE_BIT(STAGE_NODE));
}

static inline bool stage_traces_rays(uint32_t stage) {
    return stage >= STAGE_RAY_GENERATION && stage <= STAGE_CALLABLE;
}

static inline uint32_t launch_of(const Entry *entry) { return entry->node ? entry->node->launch : 0; }

static inline bool is_interpolated(const SigElement *element) {
    return element->interpolation > INTERP_CONSTANT && element->interpolation < INTERP_COUNT;
}

/* LLVM's rules, which need no shader. The others run only if these hold. */
void check_symbols(Validator *v); /* symbols.c */
void check_ssa(Validator *v);     /* ssa.c; it also fills `numbers`, `marks`, `functions` and `bodies` */

void check_versions(Validator *v); /* metadata.c */

/* Of a module that was read. */
void check_named_metadata(Validator *v); /* metadata.c */
void check_annotations(Validator *v);    /* annotations.c */

void check_entries(Validator *v);       /* entries.c; it also fills `entries`, and links bodies to them */
void check_resources(Validator *v);     /* resources.c */
void check_globals(Validator *v);       /* declarations.c */
void check_functions(Validator *v);     /* declarations.c */
void check_call_graph(Validator *v);    /* call_graph.c */
void check_shared_memory(Validator *v); /* call_graph.c */

/* Of `body`. */
void check_instructions(Validator *v); /* instructions.c */
void check_control_flow(Validator *v); /* control_flow.c */

void check_signatures(Validator *v);    /* signatures.c */
void check_compatibility(Validator *v); /* compatibility.c */
void check_flags(Validator *v);         /* compatibility.c */

/* parts.c. The first needs no shader. */
void check_directory(Findings *findings, const Container *container, uint32_t stage);
void check_parts(Findings *findings, const Container *container, Shader *shader);
/* `shader` is NULL for a root signature in a container of its own, which may also have version 1.2. */
void check_root_signature_part(Findings *findings, Bytes part, const Shader *shader);

/* What one check asks of another. */
void check_attributes(Validator *v, AttributesId list, TypeId function_type); /* symbols.c */
void check_attachments(Validator *v, Value instruction);                      /* attachments.c */
void check_buffer_layout(Validator *v, TypeId type);                          /* buffer_layout.c */
void check_pipeline_part(Findings *findings, Bytes found, Bytes expected);    /* pipeline_part.c */

/* Microsoft's validator asks these two of the module with debug information as well. */
bool is_data_layout(Str layout);                               /* data_layout.c */
void check_debug_version(Findings *findings, const Module *m); /* symbols.c */

/* call_graph.c. Counts work that a library's entry points each repeat for a function that they share, which is the
 * product of two sizes, and fails the job past a limit. */
void repeat_for_entry(Validator *v, uint32_t steps);

/* declarations.c */
bool is_operation_function(const Validator *v, const Function *function);
bool is_lifetime_marker(const Function *function);

/* types.c */
void check_stored_type(Validator *v, TypeId type);
bool is_operation_result_type(const Validator *v, TypeId type);
bool contains_object_type(Validator *v, TypeId type);

#endif

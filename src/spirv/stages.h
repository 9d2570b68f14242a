/* What each stage reads and writes, and how it starts and ends. */
#ifndef DXILC_SPIRV_STAGES_H
#define DXILC_SPIRV_STAGES_H

#include "lower/interface.h"
#include "spirv/translator.h"

enum {
    RAY_STAGES = STAGE_BIT(STAGE_RAY_GENERATION) | STAGE_BIT(STAGE_INTERSECTION) | STAGE_BIT(STAGE_ANY_HIT) |
                 STAGE_BIT(STAGE_CLOSEST_HIT) | STAGE_BIT(STAGE_MISS) | STAGE_BIT(STAGE_CALLABLE),
};

/* builtins.c */

typedef struct {
    uint16_t builtin;
    uint16_t inputs, outputs; /* the STAGE_BITs that have it as each */
    uint8_t component;        /* ComponentType, whose sign does not matter */
    uint8_t scalars;          /* 0 for an array of any length */
    uint8_t semantic;         /* of its signature element; SEM_ARBITRARY if it has none */
    uint8_t source;           /* how an input is read */
    uint8_t detail;
} BuiltIn;

/* Checks that the stage has the built-in, with this type. */
const BuiltIn *spirv_find_builtin(Translator *t, uint32_t builtin, const DataType *type, bool is_output);

/* One scalar of an input; 0 if it is to be read from its signature element. */
Value spirv_builtin_input(Translator *t, const BuiltIn *builtin, uint32_t index);

Value spirv_fragment_position(Translator *t, uint32_t component);

/* Whether each vertex has one, where a stage has several vertices. */
static inline bool spirv_is_vertex_builtin(uint32_t builtin) { return builtin <= SpvBuiltInCullDistance; }

/* Finds what depends on the whole interface, at the top of the function. */
void spirv_prepare_builtins(Translator *t);

/* varyings.c */

/* A built-in, or a scalar or vector at a location. */
typedef struct {
    const DataType *type;
    const BuiltIn *builtin; /* or NULL */
    Varying varying;
    uint32_t first_scalar;
    uint32_t depth;    /* the steps to it from StageVariable.type */
    uint8_t component; /* its first column */
    bool invariant, declared;
    Slot slot;             /* of its first location, once declared */
    const Place *left_out; /* of a built-in output that was not written out, since nothing had touched it */
} Leaf;

/* An Input or Output variable. */
typedef struct StageVariable {
    Translator *t;
    const DataType *whole;
    const DataType *type; /* that of one vertex or primitive where `arrayed`, else the whole */
    bool arrayed, patch;
    bool raw_vertices; /* a fragment input that gives each vertex's value */
    VEC(Leaf) leaves;
    uint16_t *leaf_of; /* by scalar */
    Place memory;      /* of an output that is kept until it is written */
    Val initial;       /* of an output; its type is NULL if it has no initialiser */
    struct HullOutput *hull;
} StageVariable;

StageVariable *spirv_stage_variable(Translator *t, uint32_t id);

/* Where a scalar lies in a signature. A slot with no columns is nowhere. */
typedef struct {
    Slot slot;
    uint32_t row, column;
} Cell;

/* Declares what it needs. `word` counts a leaf's scalars, and each 64-bit one twice. */
Cell spirv_cell(Translator *t, Leaf *leaf, uint32_t word);
Cell spirv_level_cell(Translator *t, Semantic semantic, uint32_t index); /* of a tessellation level */
void spirv_declare_leaf(Translator *t, Leaf *leaf);

/* False for clip and cull distances without their capability: GLSL declares them in every shader. */
bool spirv_is_enabled(const Translator *t, const Leaf *leaf);

static inline bool spirv_is_mesh_indices(const Leaf *leaf) {
    return leaf->builtin && (leaf->builtin->builtin == SpvBuiltInPrimitiveLineIndicesEXT ||
                             leaf->builtin->builtin == SpvBuiltInPrimitiveTriangleIndicesEXT);
}

/* The vertex or primitive index of a custom place in the variable, or 0. */
static inline Value spirv_vertex_of(const StageVariable *variable, const Place *place) {
    return variable->arrayed ? place->path[0] : 0;
}

/* inputs.c */

Place spirv_input_place(Translator *t, StageVariable *variable);

/* The scalar that a custom place in the variable names, from its signature. */
Value spirv_read_varying(Translator *t, StageVariable *variable, const Place *place, uint32_t vertices);

/* outputs.c */

/* Lowers the entry point's Output variables, and fills Translator.outputs. */
void spirv_add_outputs(Translator *t);
Place spirv_output_place(Translator *t, StageVariable *variable);

void spirv_write_scalar(Translator *t, Leaf *leaf, uint32_t index, Value vertex, Value scalar);
void spirv_write_leaf(Translator *t, Leaf *leaf, Value vertex, const Value *scalars);

/* Writes the leaves of one signature and stream from `from`, which has the type StageVariable.type. */
void spirv_write_variable(Translator *t, StageVariable *variable, Place from, SigKind kind, uint32_t stream,
                          Value vertex);

/* Writes every output of a stream from its memory. */
void spirv_write_outputs(Translator *t, uint32_t stream);
/* In a loop, a store may follow the emit that it is meant for. Call this once the whole shader is lowered. */
void spirv_learn_late_outputs(Translator *t);

/* Each of these lowers the body of its stage's function, up to the return. */

void spirv_lower_geometry(Translator *t);
void spirv_lower_domain(Translator *t, SpirvLinks links);
void spirv_lower_control_points(Translator *t, SpirvLinks links);
void spirv_lower_patch_constants(Translator *t, const Translator *control_points);
void spirv_lower_task(Translator *t);
void spirv_lower_mesh(Translator *t, SpirvLinks links);

/* tessellation.c */

/* Fills Entry.tessellation for a hull shader. */
void spirv_settle_tessellator(Translator *t, SpirvLinks links);

/* hull.c */

Place spirv_hull_output(Translator *t, StageVariable *variable);
Value spirv_hull_invocation(Translator *t);
void spirv_hull_barrier(Translator *t);

/* Call it before each write to a buffer or image, and skip the write if it returns false. */
bool spirv_may_write(Translator *t, const Binding *binding);

/* Whether a read would miss such a skipped write. */
bool spirv_reads_stale(const Translator *t, const Binding *binding);

/* mesh.c */

Place spirv_mesh_output(Translator *t, StageVariable *variable);

/* For an optimised mesh shader: whether its direct writes keep DXIL's rules. */
bool spirv_mesh_is_direct(const Lower *l);

/* For an optimised task shader: false if the optimiser had to give a loop an exit of its own. */
bool spirv_task_always_dispatches(const Lower *l);

/* rays.c */

/* `scout` is a translator with a module of its own, which finds the parameters' types. */
Entry *spirv_add_ray_entry(Shader *shader, Translator *scout);
Place spirv_ray_variable(Translator *t, const DataType *type, uint32_t storage);

#endif

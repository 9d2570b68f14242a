/* What the emit*.c files share. Each call is inlined by emitting the callee again. */
#ifndef DXILC_WGSL_EMIT_STATE_H
#define DXILC_WGSL_EMIT_STATE_H

#include "lower/maths.h"
#include "lower/place.h"
#include "lower/texture.h"
#include "wgsl/emit.h"

typedef struct {
    Value handle;
    Var state; /* how far it has got; 0 when that is not tracked */
} RayQuery;

/* What a name or an argument stands for. Its type tells which. */
typedef union {
    Val value;             /* also a `var` that nothing writes */
    Place place;           /* a variable or a pointer */
    Descriptor descriptor; /* a handle or an array of bindings; an external texture has four Bindings in a row */
    RayQuery query;        /* a ray query, or a pointer to one */
} Operand;

/* One inlined call. */
typedef struct {
    const WgslFunction *function;
    Operand *locals; /* by WgslDecl.index */
    BlockId break_target, continue_target;
    /* Emitter.wave_count at the start of the loop that a `break` leaves, and of the outermost that a `return` does. */
    uint32_t waves_before_break, waves_before_return;
    BlockId exit;  /* 0 until a `return` has to jump */
    Place *result; /* where such returns leave their value */
} Frame;

typedef struct {
    Value value; /* 0 unless it may change once the shader is compiled */
    bool decides_size;
} OverrideState;

typedef struct {
    const WgslScalar *scalars;
    Val value;
} KnownConstant;

typedef struct {
    Lower *l;
    Builder *b;
    const WgslPipeline *pipeline;
    Frame *frame;
    Operand **globals;                /* by WgslDecl.index */
    Operand **locals;                 /* by WgslFunction.index; no function is active twice */
    const DataType **types;           /* by WgslType.id */
    SourceLayout **layouts;           /* likewise, when reflecting */
    OverrideState *overrides;         /* by WgslDecl.index; NULL if none is open */
    IntMap constant_index, evaluated; /* from scalars, and from an expression, to 1 + a position in `constants` */
    VEC(KnownConstant) constants;
    uint32_t depth, node_count, loop_depth;
    uint32_t wave_count; /* of the subgroup operations so far */
} Emitter;

static inline bool emit_guards(const Emitter *e, uint32_t unsafe_bit) { return !(e->l->options->unsafe & unsafe_bit); }

/* emit.c */
_Noreturn void emit_fail_limit(Emitter *e);

/* Counts a node against the limits. Pair it with emit_leave. */
static inline void emit_enter(Emitter *e) {
    if (++e->depth > WGSL_MAX_INLINED_DEPTH || ++e->node_count > WGSL_MAX_INLINED_NODES) emit_fail_limit(e);
}

static inline void emit_leave(Emitter *e) { e->depth--; }

/* emit_types.c */
const DataType *emit_type(Emitter *e, const WgslType *type);
const SourceLayout *emit_layout(Emitter *e, const WgslType *type);
Value emit_literal(Emitter *e, WgslScalarKind kind, WgslScalar scalar);
Val emit_constant(Emitter *e, const WgslType *type, const WgslScalar *scalars);

/* emit_overrides.c */
void emit_overrides(Emitter *e);
bool emit_is_open(Emitter *e, const WgslExpr *expr); /* whether an override-expression may change later */

/* emit_variables.c */
void emit_globals(Emitter *e);
void emit_variable(Emitter *e, const WgslDecl *decl, Operand *out); /* a function or private `var` */

static inline bool emit_is_held_as_value(const WgslDecl *decl) {
    return decl->kind != WGSL_DECL_VAR || (!decl->is_written && decl->space <= WGSL_SPACE_PRIVATE);
}

/* emit_expressions.c */
Val emit_value(Emitter *e, const WgslExpr *expr);
void emit_place(Emitter *e, const WgslExpr *expr, Place *out); /* of a reference or a pointer */
void emit_operand(Emitter *e, const WgslExpr *expr, Operand *out);
bool emit_is_in_memory(const WgslExpr *expr); /* a reference, but not into a `var` that is held as a value */
Val emit_operator(Emitter *e, WgslOperator op, const DataType *result, const Val operands[2]);

/* emit_assignments.c */
void emit_store(Emitter *e, const Place *target, const WgslExpr *source);
void emit_assignment(Emitter *e, const WgslStmt *stmt); /* plain or compound */

/* emit_statements.c */
Val emit_call(Emitter *e, const WgslFunction *function, const Operand *args);

/* Built-in calls, whose arguments are already evaluated. A call with no result gives a Val of all zero. */
Val emit_builtin(Emitter *e, const WgslExpr *call, const Operand *args);
Val emit_texture_call(Emitter *e, const WgslExpr *call, const Operand *args);
Val emit_external_texture_call(Emitter *e, WgslBuiltinFunction function, const TextureAccess *access);
Val emit_ray_query_call(Emitter *e, const WgslExpr *call, const Operand *args);
RayQuery emit_new_ray_query(Emitter *e);

/* Keeps a sample of level 0 half a texel inside a rectangle. */
void emit_clamp_to_edge(Emitter *e, TextureAccess *access, const Value low[2], const Value high[2]);

enum { EXTERNAL_PLANES = 3, WGPU_EXTERNAL_BYTES = 208, DAWN_EXTERNAL_BYTES = 288 };

/* emit_interface.c */
Operand *emit_inputs(Emitter *e);
void emit_outputs(Emitter *e, const WgslType *type, const WgslIo *io, Val value, SigKind kind, Value vertex);

/* emit_mesh.c */
void emit_mesh_outputs(Emitter *e);
void emit_task_dispatch(Emitter *e, Val size);

#endif

/* Resolves names, gives types, folds constants and applies WGSL's rules, in place in the parsed tree.
 *
 * What has been reported gets the type WGSL_ERROR, and nothing built on it is reported again. Functions that return
 * bool return false for either. */
#ifndef DXILC_WGSL_CHECKER_H
#define DXILC_WGSL_CHECKER_H

#include "base/buffer.h"
#include "wgsl/evaluate.h"
#include "wgsl/parser.h"

enum {
    WORKGROUP_STAGES = STAGE_BIT(WGSL_COMPUTE) | STAGE_BIT(WGSL_TASK) | STAGE_BIT(WGSL_MESH),
    ALL_STAGES = STAGE_BIT(WGSL_VERTEX) | STAGE_BIT(WGSL_FRAGMENT) | WORKGROUP_STAGES,
};

/* Something that only some stages may do. */
typedef struct {
    Span span;
    Str name;
    uint8_t forbidden_stages;
} Restriction;

typedef struct {
    const WgslDecl *variable;
    uint32_t how; /* a WgslAccess, or for a write to a function's variable its offset in the source */
} Access;

/* What the analyses after checking need to know of a function. */
typedef struct WgslFunctionFacts {
    VEC(Restriction) restrictions;
    uint8_t forbidden_stages;            /* once the call graph is checked, with those of its callees */
    VEC(const WgslExpr *) pointer_calls; /* those with a pointer argument */
    VEC(Access) accesses;                /* to the module's variables; only where some function takes a pointer */
    VEC(Access) writes;                  /* within loops */
    bool is_collective;                  /* it makes a call that needs uniformity; later, also through its callees */
    bool is_called_conditionally;
    uint64_t *exposed_accesses;
    struct UniformitySummary *uniformity;
} FunctionFacts;

typedef struct {
    WgslSymbol *symbol;
    WgslDecl *hidden;
} Binding;

typedef struct {
    const WgslScalar *original;
    const WgslType *type;
    const WgslScalar *value;
} Converted;

typedef struct {
    Job *job;
    Arena *arena;
    WgslModule *module;
    WgslSyntax syntax;
    WgslTypeTable types;
    Evaluator evaluator;
    bool is_wgpu;
    uint32_t missing_extensions; /* a bit for each WgslExtension whose use is still an error to report */
    VEC(WgslFunction *) functions;
    VEC(Converted) converted; /* large constants */
    IntMap conversions, override_ids;
    IntMap member_indices; /* for structures of many members */
    /* The case values, locations or binding slots of the list being checked. */
    uint64_t used_small_numbers[4]; /* by the high half of the number, a bit for each low half below 64 */
    IntMap used_numbers;            /* the others, each with the number of the last list to use it */
    uint32_t list_count;
    bool has_pointer_parameters;
    bool has_conditional_collective; /* some call that needs uniformity is not plainly in uniform control flow */
    bool has_subgroup_calls;

    /* Where the checker is. */
    WgslGlobal *global;
    WgslFunction *function; /* NULL outside a body */
    WgslDecl *lax_constant; /* the const being initialised, if it may end with `has_no_value` */
    VEC(Binding) bindings;
    struct Enclosing *enclosing;
    uint32_t expression_depth, scope_depth, loop_depth;
    bool is_conditional; /* control flow here may depend on a value */
    uint8_t severities[WGSL_NO_RULE];
} Checker;

#define TYPE_NAME(type) wgsl_type_name(c->arena, type)

/* checker.c. These return false. */
bool refuse_at(Checker *c, Span span, const char *format, ...) PRINTF_LIKE(3);
bool refuse_expr(Checker *c, WgslExpr *expr, const char *format, ...) PRINTF_LIKE(3);
bool poison(WgslExpr *expr);

void report_missing_extension(Checker *c, WgslExtension extension, Span span, const char *what);

static inline void require_extension(Checker *c, WgslExtension extension, Span span, const char *what) {
    if (c->missing_extensions >> extension & 1) report_missing_extension(c, extension, span, what);
}

void restrict_to_stages(Checker *c, uint32_t stages, Span span, Str name);

/* Starts a list of numbers that must differ. is_repeated adds one, and tells whether it was there already. */
void start_distinct_numbers(Checker *c);
bool is_repeated(Checker *c, uint64_t number);

/* names.c */
void declare(Checker *c, WgslDecl *decl);
void leave_scope(Checker *c, uint32_t binding_count);
void look_past_locals(Checker *c, WgslExpr *name);
void note_use(Checker *c, WgslDecl *decl);
typedef enum { WANT_VALUE, WANT_TYPE, WANT_CALLABLE } Wanted;
void refuse_name(Checker *c, const WgslExpr *name, Wanted wanted);
bool require_no_template(Checker *c, const WgslExpr *name);

/* The index of a predeclared address space, access mode or texel format, or -1. */
int resolve_enumerant(Checker *c, const WgslExpr *name, WgslWordKind kind);

/* order.c: sorts `decls` so that each follows those that it names. A cycle abandons the job. */
void order_declarations(Checker *c, WgslDecl **decls, uint32_t count, bool by_calls);

/* check_types.c */
bool names_type(const WgslExpr *name);
const WgslType *resolve_type(Checker *c, WgslExpr *name);
const WgslType *make_array(Checker *c, Span span, const WgslType *element, uint32_t count,
                           const WgslExpr *count_override);
bool check_type_depth(Checker *c, Span span, uint32_t depth);

/* check_variables.c */
WgslAccess resolve_access(Checker *c, WgslSpace space, const WgslExpr *name_or_null);
bool check_store_type(Checker *c, Span span, WgslSpace space, WgslAccess access, const WgslType *type);
void check_value_declaration(Checker *c, WgslDecl *decl);

/* check_structs.c */
void check_struct(Checker *c, WgslDecl *decl);
const WgslMember *find_member(const Checker *c, const WgslType *structure, const WgslSymbol *name);

/* conversions.c */
extern const uint16_t wgsl_converts_to[WGSL_NO_SCALAR + 1]; /* a set of scalars, for each */
enum { ABSTRACT_SCALARS = WGSL_SET(WGSL_ABSTRACT_INT) | WGSL_SET(WGSL_ABSTRACT_FLOAT) };

/* The best of a non-empty set of scalars. */
static inline WgslScalarKind preferred(uint32_t scalars) { return (WgslScalarKind)lowest_bit(scalars); }

bool is_convertible(Checker *c, const WgslType *from, const WgslType *to);
bool materialize(Checker *c, WgslExpr *expr, const WgslType *type);
bool concretize_abstract(Checker *c, WgslExpr *expr);

/* `expr` is convertible to `type`, but its value may not fit. */
static inline bool convert(Checker *c, WgslExpr *expr, const WgslType *type) {
    return expr->type == type || materialize(c, expr, type);
}

static inline bool convert_scalars(Checker *c, WgslExpr *expr, WgslScalarKind scalar) {
    return expr->type->scalar == scalar || materialize(c, expr, wgsl_with_scalar(&c->types, expr->type, scalar));
}

static inline bool concretize(Checker *c, WgslExpr *expr) {
    return !(expr->type->flags & WGSL_IS_ABSTRACT) || concretize_abstract(c, expr);
}

/* Converts a checked value, or says that `what` must be of `type`. */
bool convert_or_refuse(Checker *c, WgslExpr *expr, const WgslType *type, const char *what);
void suggest_conversion(Checker *c, const WgslType *from, const WgslType *to);
const char *describe_scalars(Checker *c, uint32_t scalars);

/* check_expressions.c */
bool check_expression(Checker *c, WgslExpr *expr); /* may leave a reference, or no value */
bool check_value(Checker *c, WgslExpr *expr);
bool check_value_of(Checker *c, WgslExpr *expr, const WgslType *type, const char *what);
bool require_time(Checker *c, const WgslExpr *expr, WgslTime latest, const char *what);

bool require_32_bit_integer(Checker *c, const WgslExpr *expr, const char *what);

/* A const-expression of i32 or u32 that is at least `least`. read_natural takes one that is checked and concrete. */
bool read_natural(Checker *c, const WgslExpr *expr, uint32_t least, const char *what, uint32_t *value);
bool check_natural(Checker *c, WgslExpr *expr, uint32_t least, const char *what, uint32_t *value);

/* Folds `expr` if its operands are constants. Otherwise, with `has_operand_rules`, applies those now or later. */
bool finish_expression(Checker *c, WgslExpr *expr, bool has_operand_rules);

/* Makes `expr` an operation whose one operand is what it was. */
void wrap_expression(Checker *c, WgslExpr *expr, WgslExprKind kind, const WgslType *type);
void make_constant(WgslExpr *expr, const WgslType *type, const WgslScalar *value);

/* The variable or parameter that a reference or pointer leads into. */
WgslDecl *root_of(const WgslExpr *expr);
void note_access(Checker *c, const WgslExpr *reference, WgslAccess access);

/* check_access.c */
bool check_index(Checker *c, WgslExpr *expr);
bool check_dot(Checker *c, WgslExpr *expr);
bool check_address_of(Checker *c, WgslExpr *expr);
bool check_dereference(Checker *c, WgslExpr *expr);

/* check_operators.c */
bool check_unary(Checker *c, WgslExpr *expr);
bool check_binary(Checker *c, WgslExpr *expr);
bool apply_binary(Checker *c, WgslExpr *expr); /* to checked operands */

/* check_calls.c, and for a call with checked arguments check_constructors.c, overloads.c and texture_overloads.c */
bool check_call(Checker *c, WgslExpr *call);
const char *describe_call(Checker *c, const WgslExpr *call, const char *name);
bool check_constructor(Checker *c, WgslExpr *call, WgslExpr *name);
bool resolve_overload(Checker *c, WgslExpr *call, const WgslExpr *name);
bool resolve_texture_overload(Checker *c, WgslExpr *call);
WgslFamily family_of(WgslBuiltinFunction function);

static inline bool needs_uniform_last_argument(WgslBuiltinFunction function) {
    return function == WGSL_FN_workgroupUniformLoad ||
           (function >= WGSL_FN_subgroupShuffleDown && function <= WGSL_FN_subgroupShuffleXor);
}

/* check_swizzle_stores.c. Makes a target that swizzles a reference into a reference, or into one swizzle of it. */
void flatten_swizzles(Checker *c, WgslExpr *target);
void split_swizzle_store(Checker *c, WgslStmt *stmt, WgslExpr *value);

/* check_statements.c */
void check_body(Checker *c, WgslFunction *function);

/* check_functions.c */
void check_signature(Checker *c, WgslDecl *decl);

/* check_interface.c */
bool check_io_attributes(Checker *c, WgslAttribute *list, const WgslType *type, WgslIo *io);
/* In wgpu these two leave a member's type and location alone until an entry point takes or returns the structure. */
bool check_member_io(Checker *c, WgslAttribute *list, const WgslType *type, WgslIo *io);
bool check_struct_locations(Checker *c, const WgslType *structure);
void check_stage_interface(Checker *c, const WgslEntryPoint *entry, Span result_span);
const char *stage_word(WgslStage stage);

/* These run on a module without errors, whose functions each follow their callees. */
void check_entry_points(Checker *c);
const bool *choose_with_callees(const Checker *c, bool (*is_wanted)(const WgslFunction *function)); /* by index */
void check_aliasing(Checker *c);
void check_uniformity(Checker *c);

#endif

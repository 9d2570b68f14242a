/* The tree of a WGSL module. The parser builds it and the checker completes it in place; then it never changes.
 *
 * In a checked tree every name is resolved, every const-expression is one WGSL_EXPR_CONSTANT, and every operand has
 * the concrete type that its use needs. There is no node for a load: where a reference stands for a value, load it. */
#ifndef DXILC_WGSL_TREE_H
#define DXILC_WGSL_TREE_H

#include "wgsl/builtins.h"
#include "wgsl/types.h"

typedef struct WgslDecl WgslDecl;
typedef struct WgslStmt WgslStmt;
typedef struct WgslFunction WgslFunction;
typedef struct WgslAttribute WgslAttribute;
typedef struct WgslSymbol WgslSymbol;

/* A value is `scalar_count` of these in the order of memory, or NULL where all are zero. */
typedef union {
    int64_t i;  /* sign-extended */
    uint64_t u; /* zero-extended; a bool is 0 or 1 */
    double f;   /* finite, and already rounded to its type */
} WgslScalar;

typedef enum {
    WGSL_OP_ADD,
    WGSL_OP_SUBTRACT,
    WGSL_OP_MULTIPLY,
    WGSL_OP_DIVIDE,
    WGSL_OP_REMAINDER,
    WGSL_OP_AND,
    WGSL_OP_OR,
    WGSL_OP_XOR,
    WGSL_OP_SHIFT_LEFT,
    WGSL_OP_SHIFT_RIGHT,
    WGSL_OP_EQUAL,
    WGSL_OP_NOT_EQUAL,
    WGSL_OP_LESS,
    WGSL_OP_LESS_EQUAL,
    WGSL_OP_GREATER,
    WGSL_OP_GREATER_EQUAL,
    WGSL_OP_LOGICAL_AND, /* these two short-circuit */
    WGSL_OP_LOGICAL_OR,
    WGSL_OP_NEGATE,
    WGSL_OP_NOT,
    WGSL_OP_COMPLEMENT,
} WgslOperator;

typedef enum {
    WGSL_EXPR_CONSTANT,    /* value. Uses of one large constant share the pointer */
    WGSL_EXPR_DECL,        /* decl: a var, let, parameter or override */
    WGSL_EXPR_UNARY,       /* op base */
    WGSL_EXPR_BINARY,      /* left op right. A scalar beside a vector or matrix is not widened */
    WGSL_EXPR_ADDRESS_OF,  /* &base */
    WGSL_EXPR_DEREFERENCE, /* *base; also put under p.member and p[index] */
    WGSL_EXPR_INDEX,       /* base[index]; a constant index is in range, where the count is known */
    WGSL_EXPR_MEMBER,      /* base.member: a structure's member or one component of a vector */
    WGSL_EXPR_SWIZZLE,     /* base.swizzle: `type->count` components; never a reference */
    WGSL_EXPR_CONSTRUCT,   /* the scalars of all args in order; one scalar alone fills a vector */
    WGSL_EXPR_CONVERT,     /* each scalar of args[0] converted to `type->scalar`, which differs from its own */
    WGSL_EXPR_CALL,        /* function(args) */
    WGSL_EXPR_BUILTIN,     /* op(args), where op is a WgslBuiltinFunction */
    /* Only before checking: */
    WGSL_EXPR_NAME,       /* symbol<args> */
    WGSL_EXPR_NAMED_CALL, /* callee(args) */
    WGSL_EXPR_DOT,        /* base.symbol */
} WgslExprKind;

/* When a value becomes known. */
typedef enum { WGSL_CONST_TIME, WGSL_OVERRIDE_TIME, WGSL_RUN_TIME } WgslTime;

struct WgslExpr {
    uint8_t kind;   /* WgslExprKind */
    uint8_t time;   /* WgslTime; wgsl_value gives the value of any but WGSL_RUN_TIME */
    uint8_t space;  /* WgslSpace of a reference, whose `type` is the type stored; WGSL_NO_SPACE for a value */
    uint8_t access; /* WgslAccess of a reference */
    uint16_t op;
    uint16_t arg_count;
    Span span;
    const WgslType *type;
    union {
        const WgslScalar *value;
        const WgslDecl *decl;
        WgslExpr *base, *left;
        WgslExpr **args;
    };
    union {
        WgslExpr *right, *index;
        uint32_t member;
        uint8_t swizzle[4];
        const WgslFunction *function;
        struct {
            uint16_t operands; /* of a texture call: a bit for each WgslTextureOperand */
            uint8_t severity;  /* the WgslSeverity of a built-in call in non-uniform control flow */
        };
        WgslSymbol *symbol;
        WgslExpr *callee;
        WgslScalar scalar; /* where `value` points, for a lone scalar */
    };
};

typedef enum {
    WGSL_DECL_VAR,
    WGSL_DECL_LET,
    WGSL_DECL_PARAMETER,
    WGSL_DECL_OVERRIDE,
    WGSL_DECL_CONST,
    WGSL_DECL_FUNCTION,
    WGSL_DECL_STRUCT,
    WGSL_DECL_MEMBER,
    WGSL_DECL_ALIAS,
    WGSL_DECL_ASSERTION,
} WgslDeclKind;

struct WgslDecl {
    uint8_t kind; /* WgslDeclKind */
    bool is_global;
    uint8_t space;    /* WgslSpace of a var */
    uint8_t access;   /* WgslAccess of a var */
    bool is_written;  /* of a var: it is assigned to, wholly or in part, or its address is taken */
    bool is_coherent; /* of a storage var: wgpu's @coherent */
    bool has_id;      /* of an override */
    uint16_t id;
    /* Of a module's var or override, its place in WgslModule.variables or overrides. Of a parameter, let or function's
     * var, a number below WgslFunction.local_count; the parameters come first. */
    uint32_t index;
    uint32_t group, binding;
    Span span; /* of the name */
    Str name;
    const WgslType *type;
    WgslExpr *initializer; /* or NULL */
    union {
        const WgslIo *io;       /* of an entry point's parameter */
        WgslFunction *function; /* of a function */
        WgslDecl *members;      /* of a structure, as parsed; `index` counts them */
    };

    /* For the checker. */
    WgslSymbol *symbol;
    WgslAttribute *attributes;
    WgslExpr *type_name;  /* or NULL */
    WgslExpr *qualifiers; /* the `var<...>` of a var, as a name with arguments, or NULL */
    union {
        struct WgslGlobal *global; /* at module scope */
        WgslDecl *root;            /* the var or parameter that a `let` of a pointer points into */
    };
    uint16_t scope_depth;
    uint8_t pointee_access; /* the WgslAccess that a function makes through this parameter */
    bool has_no_value;      /* of a const in wgpu: it is infinite or NaN, which is an error only if it is used */
    bool is_bypassed;       /* by a `continue` to the `continuing` block being checked */
};

static inline bool wgsl_is_resource(const WgslDecl *var) {
    return var->space == WGSL_SPACE_UNIFORM || var->space == WGSL_SPACE_STORAGE || var->space == WGSL_SPACE_HANDLE;
}

typedef enum {
    WGSL_STMT_BLOCK,    /* body. A `for` is a block that holds its initializer and a loop */
    WGSL_STMT_DECLARE,  /* decl: a var or let */
    WGSL_STMT_ASSIGN,   /* target = value; the target is evaluated first */
    WGSL_STMT_UPDATE,   /* target op= value, and ++ and --: evaluate the target, load it, then evaluate the value */
    WGSL_STMT_EVALUATE, /* value: a call, or `_ = value`, which may be a pointer or handle */
    WGSL_STMT_IF,       /* condition, body, otherwise */
    WGSL_STMT_SWITCH,   /* condition, and body: a list of WGSL_STMT_CASE */
    WGSL_STMT_CASE,     /* selectors, is_default, body */
    WGSL_STMT_LOOP,     /* condition (of `for` and `while`, or NULL), body, continuing */
    WGSL_STMT_BREAK_IF, /* condition; only ever last in `continuing` */
    WGSL_STMT_BREAK,
    WGSL_STMT_CONTINUE,
    WGSL_STMT_RETURN, /* value, or NULL */
    WGSL_STMT_DISCARD,
    WGSL_STMT_NOTHING, /* a const or const_assert */
} WgslStmtKind;

/* The ways in which a statement can end. */
enum { WGSL_GOES_ON = 1, WGSL_RETURNS = 2, WGSL_BREAKS = 4, WGSL_CONTINUES = 8 };

struct WgslStmt {
    uint8_t kind; /* WgslStmtKind */
    uint8_t behaviours;
    uint8_t op; /* WgslOperator of an update; WGSL_OP_EQUAL marks `_ = value` */
    union {
        bool is_default;
        bool is_for; /* its `continuing` is the update, which does not see the body's declarations */
    };
    union {
        uint32_t selector_count;
        uint32_t first_write; /* of a loop: where it starts in the checker's list of writes */
    };
    Span span;
    WgslStmt *next;
    WgslAttribute *attributes;
    union {
        WgslExpr *value, *condition;
        WgslExpr **selectors; /* constants of the condition's type */
        WgslDecl *decl;
    };
    union {
        WgslExpr *target;
        WgslStmt *body; /* a block's or switch's first statement, or NULL; otherwise a WGSL_STMT_BLOCK */
    };
    union {
        /* NULL, a block, or for `else if` another `if`. Such a chain has no limit, so walk it with a loop. */
        WgslStmt *otherwise;
        WgslStmt *continuing;           /* NULL or a block; it sees the declarations in the loop's body */
        WgslAttribute *body_attributes; /* of a switch */
    };
};

/* What pipeline creation needs to know of a declaration at module scope. */
typedef struct WgslGlobal {
    uint32_t id;                           /* below WgslModule.global_count */
    VEC(WgslDecl *) uses;                  /* the others that it names, leaving out constants and structures */
    VEC(const WgslExpr *) pipeline_checks; /* expressions that cannot be checked without the overrides' values */

    /* For the checker. */
    uint32_t first_mention, mention_count; /* the names in it, outside any function body */
    uint32_t user, accessor;               /* 1 + the id of the last to list it in `uses`, and in its accesses */
    uint32_t access_index;                 /* its place in those accesses */
    uint32_t exposed_index;                /* 1 + its place among the vars that may break the aliasing rule */
    uint8_t progress;
} WgslGlobal;

typedef enum { WGSL_NO_STAGE, WGSL_VERTEX, WGSL_FRAGMENT, WGSL_COMPUTE, WGSL_TASK, WGSL_MESH } WgslStage;

/* An entry point's inputs are its parameters, or their members; its outputs are its result, or that's members. */
typedef struct {
    const WgslFunction *function;
    WgslStage stage;
    WgslIo result;
    const WgslExpr *workgroup_size[3], *subgroup_size; /* NULL where left out; WgslPipeline has the numbers */
    /* wgpu's */
    bool force_early_depth_test;
    uint8_t depth_mode;          /* WgslDepthMode, from @early_depth_test */
    const WgslDecl *payload;     /* or NULL */
    const WgslDecl *mesh_output; /* a workgroup var whose members are the four built-in values of a mesh */
} WgslEntryPoint;

struct WgslFunction {
    const WgslDecl *decl; /* its name and place */
    uint32_t index;       /* below WgslModule.function_count */
    uint32_t parameter_count, local_count;
    WgslDecl *parameters; /* an array */
    const WgslType *result;
    WgslStmt *body;
    const WgslEntryPoint *entry_point; /* or NULL */
    bool must_use;

    /* For the checker. */
    WgslAttribute *result_attributes;
    struct WgslFunctionFacts *facts;
};

#endif

/* What the files behind dxilc/builder.h share. Each public call checks its arguments, then calls ir/builder.h. */
#ifndef DXILC_API_BUILDER_STATE_H
#define DXILC_API_BUILDER_STATE_H

#include "api/call.h"
#include "dxilc/builder.h"
#include "shader/shader.h"

/* The top bits of an id that the caller holds. The rest is a TypeId, a literal, or an index into `items`. */
typedef enum { ID_TYPE = 1, ID_SPECIAL, ID_LITERAL, ID_VALUE, ID_VARIABLE, ID_LABEL, ID_RESOURCE } IdKind;

enum { ID_KIND_SHIFT = 28 };

static inline IdKind id_kind(uint32_t id) { return (IdKind)(id >> ID_KIND_SHIFT); }
static inline uint32_t id_number(uint32_t id) { return id & ((1u << ID_KIND_SHIFT) - 1); }

typedef struct {
    uint32_t id;
    uint32_t meaning; /* a Value, a Var, or an index into `constructs` or `resources` */
    uint32_t scope;   /* an index into `scope_is_open` */
    TypeId type;      /* of a variable */
    uint32_t port;    /* of a node's handle: its index in `records` */
} Item;

enum { SCOPE_MODULE = 0 };

typedef enum { IN_FUNCTION, IN_BLOCK, IN_IF, IN_LOOP, IN_SWITCH } ConstructKind;

typedef struct {
    ConstructKind kind;
    uint32_t first_call;
    uint32_t scope, label_scope; /* the first is renewed for each branch and case */
    uint32_t loop;               /* the innermost loop among this and the constructs around it, or 0 */
    BlockId end;
    BlockId header, latch; /* of a loop. Lanes rejoin at the latch, the only way back to the header. */
    BlockId otherwise;     /* the `else` or `default`, until it is started */
    IntMap cases;          /* the block of each case; `end` once it is started */
    uint32_t cases_left;
} Construct;

struct dxilc_builder {
    Call call;
    dxilc_options options;
    uint32_t flags;
    Module *m;
    Shader *shader;

    VEC(const char *) calls; /* their names. A span's start is one past an index into this. */
    VEC(Item) items;
    VEC(bool) scope_is_open;
    VEC(Resource *) resources;
    IntMap aggregates; /* by TypeId: see types.c */
    StrMap exported_names;

    /* The entry point that was begun last. */
    Entry *entry;
    TypeId payload;
    U32Vec records; /* of a node: the record type, or TY_NONE, of its input and then of each output */

    Builder *ir; /* NULL outside a function */
    VEC(Construct) constructs;
    uint32_t last_wave_call;
};

/* The arguments of any public call. */
typedef struct {
    uint32_t op;
    dxilc_type type;
    uint32_t x, y, z;
    const void *data;
    size_t count;
    uint64_t integer;
    double number;
} Arguments;

typedef uint32_t Step(dxilc_builder *b, const Arguments *args);

/* Runs a step as the public call `name`. Gives 0 if it fails, or if the builder had failed. */
uint32_t run_step(dxilc_builder *b, const char *name, bool in_function, Step *step, const Arguments *args);

/* Gives the result as it stands, and frees the builder. */
dxilc_status conclude_builder(dxilc_builder *b, dxilc_result **result);

#define DECLARE(step, ...) run_step(b, __func__, false, step, &(Arguments){__VA_ARGS__})
#define EMIT(step, ...) run_step(b, __func__, true, step, &(Arguments){__VA_ARGS__})

static inline Span current_call(const dxilc_builder *b) { return (Span){b->calls.count, b->calls.count}; }

#define MISUSE(b, ...) job_fail(&(b)->call.job, JOB_BAD_INPUT, current_call(b), __VA_ARGS__)

/* Checks on what the caller passes. `what` names the argument in the error. */

void require_pointer(dxilc_builder *b, const void *pointer, const char *what);
void require_list(dxilc_builder *b, const void *items, size_t count, size_t limit, const char *what);
void require_range(dxilc_builder *b, uint64_t n, uint32_t least, uint32_t most, const char *what);
Str copied_name(dxilc_builder *b, const char *name); /* NULL is empty */
Str required_name(dxilc_builder *b, const char *name, const char *what);
Str exported_name(dxilc_builder *b, const char *name); /* of a library's entry point or subobject */

/* Ids. */

uint32_t add_item(dxilc_builder *b, IdKind kind, Item item);
Item item_of(dxilc_builder *b, uint32_t id, IdKind kind, const char *what);
uint32_t open_scope(dxilc_builder *b);

/* Types. */

TypeId type_of_id(dxilc_builder *b, dxilc_type type, const char *what);
TypeId memory_type_of_id(dxilc_builder *b, dxilc_type type, const char *what);
TypeId struct_type_of_id(dxilc_builder *b, dxilc_type type, const char *what);
uint32_t alignment_of(const dxilc_builder *b, TypeId type);
const char *type_text(const dxilc_builder *b, TypeId type);

/* Call it before anything uses a number of this width. */
void note_width(dxilc_builder *b, unsigned bits);

static inline TypeId lane_type(const Module *m, TypeId type) {
    return ir_type(m, type)->kind == KIND_VECTOR ? ir_type(m, type)->element : type;
}

/* Values. */

/* `type` is what it must have, or TY_NONE for any. */
Value value_of(dxilc_builder *b, dxilc_value id, TypeId type, const char *what);

/* Whether value_of would accept an id that is no literal. */
bool is_value_of_type(const dxilc_builder *b, dxilc_value id, TypeId type);

/* Whether the caller wrote a valid value as a constant. One that merely folded may lie in code that never runs. */
bool is_given_as_constant(const dxilc_builder *b, dxilc_value id);

/* The id of a value that lasts as long as the current scope. */
dxilc_value give_value(dxilc_builder *b, Value v);
dxilc_value give_constant(dxilc_builder *b, Value v);

/* Bodies and declarations. */

void begin_body(dxilc_builder *b, Function *function);
void require_last_entry_complete(dxilc_builder *b);
void declare_node(dxilc_builder *b, const dxilc_node_desc *desc);
void declare_signatures(dxilc_builder *b, const dxilc_entry_desc *desc);

/* Adds the annotation that a node's handle needs. `operands` are those of the operation that gave it. */
dxilc_value give_node_handle(dxilc_builder *b, DxOp op, Value handle, const dxilc_value *operands);

#endif

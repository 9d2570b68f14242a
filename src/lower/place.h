/* Pointers: a root, which is a variable or a buffer, and a place inside it. Neither is an IR value, so they pass into
 * inlined calls as they are, but not through phis. */
#ifndef DXILC_LOWER_PLACE_H
#define DXILC_LOWER_PLACE_H

#include "lower/binding.h"
#include "lower/value.h"

typedef enum {
    ROOT_PRIVATE,
    ROOT_WORKGROUP,
    ROOT_CONSTANT, /* a table of literals, or all zeros */
    ROOT_CUSTOM,
    /* These are addressed in bytes. */
    ROOT_UNIFORM, /* immediates too */
    ROOT_STORAGE,
    ROOT_WORKGROUP_BYTES,
} RootKind;

/* Memory that is reached one scalar at a time, such as a payload or a stage's inputs. `place->path` leads to it. */
typedef struct {
    Value (*load)(Lower *l, const Place *place);
    void (*store)(Lower *l, const Place *place, Value scalar);
    Value (*address)(Lower *l, const Place *place); /* for atomics, a groupshared pointer; may be NULL */
} RootAccess;

/* Private, workgroup and constant data is split into strands: one IR variable or flat array for each scalar that the
 * type would have if its arrays had one element. Each is made when it is first touched. */
typedef struct Root {
    RootKind kind;
    const DataType *type;
    Str name;
    bool frozen;           /* nothing writes it while a value that lies in it is alive */
    bool viewed;           /* place_view has given it other types, so two places of one type may partly overlap */
    bool clamped;          /* indices into it are */
    Value last_index;      /* of its runtime-sized array, once place_measure has run */
    uint32_t *strands;     /* a Var, or the Value of an array */
    const Value *literals; /* of a constant; NULL for zeros */
    Descriptor buffer;
    const RootAccess *access;
    void *user; /* for `access` */
} Root;

/* A number that is the sum of a run-time i32, or 0 for none, and a constant. */
typedef struct {
    Value dynamic;
    uint32_t fixed;
} Sum;

/* A run-time choice among `count` strands that lie `step` apart. */
typedef struct {
    Value index;
    uint8_t count, step;
} Choice;

struct Place {
    Root *root;
    const DataType *type;
    Sum offset; /* in a strand, elements; in a buffer, bytes, with the dynamic part counted in units */
    union {
        struct {
            uint32_t strand;   /* the first of those that it covers */
            uint32_t extent;   /* the length of that strand so far; 0 outside every array */
            Choice choices[2]; /* a column, and a component */
        };
        struct {
            uint32_t unit; /* a power of two: whole rows or words where the strides allow */
            Value end;     /* the byte at which a runtime-sized array must end; 0 for the end of the buffer */
        };
        struct {
            const Value *path; /* of a custom root: an i32 for each step from the root, constant for members */
            uint32_t depth;
        };
    };
};

/* Roots. A variable belongs to the function being built, and holds nothing certain until it is stored to, except that
 * its parts outside arrays start as zero. */
Place place_variable(Lower *l, const DataType *type);
Place place_workgroup(Lower *l, const DataType *type, Str name); /* see also lower_zero_workgroup */
Place place_workgroup_bytes(Lower *l, uint32_t size, Str name);  /* untyped, for place_view */
Place place_buffer(Lower *l, const DataType *type, Descriptor buffer);
Place place_custom(Lower *l, const DataType *type, const RootAccess *access, void *user);

/* Steps. They change the place that they are given. */
void place_part(Lower *l, Place *place, uint32_t index); /* a member, element, column or component that exists */
void place_element(Lower *l, Place *place, Value index); /* any integer, read as unsigned; see SAFE_INDICES */

/* Reads a whole buffer's bytes as another type, from `offset` rounded down to `alignment`. A runtime-sized type takes
 * `size` bytes, or for 0 all that is left. */
void place_view(Lower *l, Place *place, const DataType *type, Value offset, uint32_t alignment, Value size);
void place_limit(Lower *l, Place *place, uint32_t size); /* makes a whole buffer end after at most `size` bytes */

/* Optional, for a new storage root at a position that dominates every use: finds its array's bound once for all. */
void place_measure(Lower *l, const Place *buffer);

Val place_load(Lower *l, const Place *place);
Value place_load_scalar(Lower *l, const Place *place);

/* Fills `out` with those components of a vector that are in `mask`, and touches no others. */
void place_load_components(Lower *l, const Place *place, unsigned mask, Value out[4]);

void place_store(Lower *l, const Place *place, Val v);

/* As a load and a store, but with no temporary for a large value. The two must not partly overlap. */
void place_copy(Lower *l, const Place *to, const Place *from);

Value place_array_length(Lower *l, const Place *array); /* of a runtime-sized array */
Value place_bytes_left(Lower *l, const Place *place);   /* from a place in a buffer to the end */

/* Atomics on a 32- or 64-bit integer; the first also on a float's bits. Each gives the old value. RMW_NAND does not
 * exist in DXIL. */
Value place_atomic(Lower *l, const Place *place, RmwOp op, Value operand);
Value place_compare_exchange(Lower *l, const Place *place, Value expected, Value replacement);
Value place_atomic_load(Lower *l, const Place *place);

/* Zeroes these workgroup variables, spread over the invocations, and then waits for all. Call it first. */
void lower_zero_workgroup(Lower *l, const Place *variables, uint32_t count);

#endif

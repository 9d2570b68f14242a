/* Writes a bitstream: nested blocks of records, each a code and a list of numbers. */
#ifndef DXILC_BITCODE_BIT_WRITER_H
#define DXILC_BITCODE_BIT_WRITER_H

#include "base/str.h"
#include "bitcode/codes.h"

/* A shape is a record's code with the usual widths of its fields. It is defined as an abbreviation where a block first
 * uses it, and a record that does not fit it is written in full, so callers need not know the widths. */
typedef enum {
    SHAPE_TRIPLE,
    SHAPE_DATA_LAYOUT,
    SHAPE_POINTER_TYPE,
    SHAPE_FUNCTION_TYPE,
    SHAPE_TYPE_NAME,
    SHAPE_INTEGER,
    SHAPE_FLOAT,
    SHAPE_STRING,
    SHAPE_METADATA_VALUE,
    SHAPE_TUPLE,
    SHAPE_METADATA_NAME,
    SHAPE_KIND_NAME,
    SHAPE_VALUE_NAME,
    SHAPE_BLOCK_NAME,
    SHAPE_BINARY,
    SHAPE_FAST_BINARY,
    SHAPE_CAST,
    SHAPE_COMPARE,
    SHAPE_SELECT,
    SHAPE_EXTRACT,
    SHAPE_CALL,
    SHAPE_GEP,
    SHAPE_LOAD,
    SHAPE_STORE,
    SHAPE_PHI,
    SHAPE_JUMP,
    SHAPE_COUNT,
} Shape;

#define PLAIN(code) (SHAPE_COUNT + (code)) /* in place of a shape, for a rare record */

/* The fields whose width depends on the module. */
typedef enum { WIDTH_VALUE, WIDTH_SIGNED_VALUE, WIDTH_TYPE, WIDTH_METADATA, WIDTH_BLOCK, WIDTH_COUNT } WidthKind;

typedef struct {
    uint32_t block; /* the serial number of the one that defines it */
    uint8_t id, count, element_width;
} Abbreviation;

typedef struct {
    uint8_t *at;
    uint64_t pending; /* the bits that belong at `at` so far: fewer than 8 */
    unsigned used;
} BitCursor;

typedef struct {
    uint32_t serial;
    uint32_t start; /* the byte where its contents begin */
    uint8_t entry_width, next_id;
} OpenBlock;

typedef struct {
    Arena *arena;
    uint8_t *start, *end;
    BitCursor cursor;
    OpenBlock block;
    uint32_t block_count;
    uint8_t widths[WIDTH_COUNT];
    Abbreviation abbreviations[SHAPE_COUNT];
} BitWriter;

/* `largest` has the largest number expected in each kind of field. */
void bits_start(BitWriter *w, Arena *arena, size_t expected_size, const uint32_t largest[WIDTH_COUNT]);
Bytes bits_finish(const BitWriter *w);

/* Returns the enclosing block, for bits_leave_block. */
OpenBlock bits_enter_block(BitWriter *w, unsigned id);
void bits_leave_block(BitWriter *w, OpenBlock enclosing);

void bits_record(BitWriter *w, unsigned shape, const uint64_t *fields, size_t count);

/* A record of characters, after `number` if the shape has a field for one. */
void bits_text(BitWriter *w, Shape shape, uint32_t number, Str text);

/* An integer constant that bitcode_patch can change. Returns the position of its bits. Call bits_define_patchable
 * once in the block first, and pass its result. */
unsigned bits_define_patchable(BitWriter *w);
uint64_t bits_patchable(BitWriter *w, unsigned id, uint32_t value);

/* Records hold a signed number as its magnitude, above a sign bit. */
static inline uint64_t sign_in_low_bit(int64_t n) { return n < 0 ? (0 - (uint64_t)n) << 1 | 1 : (uint64_t)n << 1; }

#endif

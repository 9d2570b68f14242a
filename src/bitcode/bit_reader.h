/* Reads a bitstream: nested blocks of records, each a code and a list of numbers. Any fault in it fails the job. */
#ifndef DXILC_BITCODE_BIT_READER_H
#define DXILC_BITCODE_BIT_READER_H

#include "base/job.h"
#include "bitcode/codes.h"

typedef struct {
    uint8_t encoding;
    uint64_t number; /* a literal's value, or a width */
} AbbreviatedField;

typedef struct {
    const AbbreviatedField *items;
    uint32_t count;
} FieldList;

typedef VEC(FieldList) Abbreviations;

typedef struct {
    Job *job;
    const uint8_t *data; /* a copy with room to load past its end */
    uint32_t file_offset;
    VEC(uint64_t) fields;
    Abbreviations shared[BLOCK_ID_COUNT]; /* from the information block */
} BitReader;

/* A position in a block. Each is independent, so a block can be put aside and read later. */
typedef struct {
    BitReader *reader;
    uint32_t id, entry_width;
    uint64_t at, end; /* in bits */
    Abbreviations inherited, own;
} BitBlock;

/* Its fields are taken in order, and last until the next record is read. */
typedef struct {
    Job *job;
    Span span;
    uint32_t code;
    const uint64_t *next, *end;
} Record;

/* Returns the module's block. */
BitBlock bits_open(BitReader *reader, Job *job, Bytes bitcode, uint32_t file_offset);

typedef enum { FOUND_END, FOUND_RECORD, FOUND_BLOCK } Found;

/* Moves past the next record or inner block. `record` always gets its place, for errors. */
Found bits_next(BitBlock *block, Record *record, BitBlock *inner);

/* The same for a block that holds no others. Returns false at the end. */
bool bits_next_record(BitBlock *block, Record *record);

_Noreturn void refuse_under(const char *rule, const Record *record, const char *format, ...) PRINTF_LIKE(3);
#define refuse(record, ...) refuse_under("Bitcode.Valid", record, __VA_ARGS__)

static inline uint32_t fields_left(const Record *record) { return (uint32_t)(record->end - record->next); }
static inline uint64_t take_optional(Record *record) { return record->next < record->end ? *record->next++ : 0; }

static inline uint64_t take(Record *record) {
    if (record->next == record->end) refuse(record, "a record has too few fields");
    return *record->next++;
}

/* `what` names the field in the error. */
static inline uint32_t take_below(Record *record, uint64_t limit, const char *what) {
    uint64_t field = take(record);
    if (field >= limit) refuse(record, "%s is out of range", what);
    return (uint32_t)field;
}

/* The next `count` fields as characters, followed by a zero byte. */
Str take_text(Record *record, uint32_t count);
static inline Str take_all_text(Record *record) { return take_text(record, fields_left(record)); }

/* Undoes sign_in_low_bit, in which a negative zero stands for the lowest number. */
static inline uint64_t take_signed(Record *record) {
    uint64_t field = take(record);
    return field == 1 ? (uint64_t)1 << 63 : field & 1 ? 0 - (field >> 1) : field >> 1;
}

#endif

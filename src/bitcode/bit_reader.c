#include "bitcode/bit_reader.h"

enum {
    WIDEST_FIELD = 32,
    LONGEST_ABBREVIATION = 32, /* literals take no bits, so a long one would make a few bits a huge record */
    PADDING = 8,
};

void refuse_under(const char *rule, const Record *record, const char *format, ...) {
    va_list args;
    va_start(args, format);
    diag_vreport(record->job, SEVERITY_ERROR, rule, record->span, format, args);
    va_end(args);
    job_abandon(record->job, JOB_BAD_INPUT);
}

static Record place_of(const BitBlock *block) {
    uint32_t byte = block->reader->file_offset + (uint32_t)(block->at / 8);
    return (Record){.job = block->reader->job, .span = {byte, byte + 1}};
}

static _Noreturn void refuse_here(const BitBlock *block, const char *fault) {
    Record place = place_of(block);
    refuse(&place, "the bitcode is damaged: %s", fault);
}

static inline uint64_t read_fixed(BitBlock *block, unsigned width) {
    if (block->end - block->at < width) refuse_here(block, "a block ends in the middle of an entry");
    uint64_t bits = load_u64(block->reader->data + block->at / 8) >> block->at % 8;
    block->at += width;
    return bits & (((uint64_t)1 << width) - 1);
}

static uint64_t read_further_chunks(BitBlock *block, unsigned width, uint64_t number) {
    uint64_t more = (uint64_t)1 << (width - 1);
    for (unsigned shift = width - 1; shift < 64; shift += width - 1) {
        uint64_t chunk = read_fixed(block, width);
        number |= (chunk & (more - 1)) << shift;
        if (chunk < more) return number;
    }
    refuse_here(block, "a number has more than 64 bits");
}

static inline uint64_t read_variable(BitBlock *block, unsigned width) {
    uint64_t chunk = read_fixed(block, width), more = (uint64_t)1 << (width - 1);
    return chunk < more ? chunk : read_further_chunks(block, width, chunk - more);
}

/* Most of a file is lists of numbers, so these two keep the position in a register. One load gives 56 bits or more. */
static void read_fixed_list(BitBlock *block, unsigned width, uint64_t *items, uint32_t count) {
    const uint8_t *data = block->reader->data;
    uint64_t at = block->at, mask = low_bits(width);
    if ((uint64_t)width * count > block->end - at) refuse_here(block, "a record is longer than its block");
    for (uint32_t i = 0; i < count; i++, at += width) items[i] = load_u64(data + at / 8) >> at % 8 & mask;
    block->at = at;
}

static void read_plain_list(BitBlock *block, uint64_t *items, uint32_t count) {
    enum { CHUNK = 6, MORE = 32, LOADED = 9 * CHUNK };
    const uint8_t *data = block->reader->data;
    uint64_t at = block->at, end = block->end;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = load_u64(data + at / 8) >> at % 8, number = bits % MORE;
        unsigned used = CHUNK;
        for (unsigned shift = CHUNK - 1; bits & MORE && used < LOADED; shift += CHUNK - 1, used += CHUNK) {
            bits >>= CHUNK;
            number |= bits % MORE << shift;
        }
        if (bits & MORE || at + used > end) {
            block->at = at;
            items[i] = read_variable(block, CHUNK);
            at = block->at;
        } else {
            items[i] = number;
            at += used;
        }
    }
    block->at = at;
}

static const char char6[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static inline uint64_t read_field(BitBlock *block, const AbbreviatedField *field) {
    switch (field->encoding) {
    case FIELD_FIXED: return read_fixed(block, (unsigned)field->number);
    case FIELD_VARIABLE: return read_variable(block, (unsigned)field->number);
    case FIELD_CHAR6: return (uint8_t)char6[read_fixed(block, 6)];
    default: return field->number;
    }
}

static void align_to_word(BitBlock *block) { read_fixed(block, (unsigned)((0 - block->at) % 32)); }

static AbbreviatedField read_field_definition(BitBlock *block) {
    if (read_fixed(block, 1)) return (AbbreviatedField){FIELD_LITERAL, read_variable(block, 8)};
    uint8_t encoding = (uint8_t)read_fixed(block, 3);
    if (encoding < FIELD_FIXED || encoding > FIELD_BLOB) refuse_here(block, "an abbreviation has an unknown encoding");
    if (encoding > FIELD_VARIABLE) return (AbbreviatedField){encoding, 0};
    uint64_t width = read_variable(block, 5);
    if (width > WIDEST_FIELD || (encoding == FIELD_VARIABLE && width == 1))
        refuse_here(block, "an abbreviation has a field of an impossible width");
    return (AbbreviatedField){width ? encoding : FIELD_LITERAL, width};
}

static bool is_list(const AbbreviatedField *field) {
    return field->encoding == FIELD_ARRAY || field->encoding == FIELD_BLOB;
}

/* The code comes first. A blob may come last, or an array with its element after it. */
static bool is_well_formed(FieldList list) {
    for (uint32_t i = 0; i < list.count; i++) {
        const AbbreviatedField *field = &list.items[i];
        if (!is_list(field)) continue;
        if (field->encoding == FIELD_BLOB) return i && i + 1 == list.count;
        return i && i + 2 == list.count && !is_list(field + 1) && field[1].encoding != FIELD_LITERAL;
    }
    return list.count;
}

static void read_abbreviation(BitBlock *block, Abbreviations *into) {
    Arena *arena = &block->reader->job->arena;
    uint64_t count = read_variable(block, 5);
    if (count > LONGEST_ABBREVIATION) refuse_here(block, "an abbreviation has too many fields");
    AbbreviatedField *fields = NEW_UNINITIALISED(arena, AbbreviatedField, (size_t)count);
    for (uint64_t i = 0; i < count; i++) fields[i] = read_field_definition(block);
    FieldList list = {fields, (uint32_t)count};
    if (!is_well_formed(list)) refuse_here(block, "an abbreviation's fields are in an impossible order");
    VEC_PUSH(arena, into, list);
}

/* Reads a list's length, and returns room for it after the fields so far. */
static inline uint64_t *extend_fields(BitBlock *block, uint32_t *count) {
    BitReader *reader = block->reader;
    uint64_t length = read_variable(block, 6);
    if (length > MIN(block->end - block->at, INT32_MAX)) refuse_here(block, "a record is longer than its block");
    *count = (uint32_t)length;
    VEC_RESERVE(&reader->job->arena, &reader->fields, *count);
    reader->fields.count += *count;
    return reader->fields.items + reader->fields.count - *count;
}

static void read_list(BitBlock *block, const AbbreviatedField *field) {
    uint32_t count;
    uint64_t *items = extend_fields(block, &count);
    if (field->encoding == FIELD_BLOB) {
        align_to_word(block);
        read_fixed_list(block, 8, items, count);
        align_to_word(block);
    } else if (field[1].encoding == FIELD_FIXED) {
        read_fixed_list(block, (unsigned)field[1].number, items, count);
    } else if (field[1].encoding == FIELD_CHAR6) {
        read_fixed_list(block, 6, items, count);
        for (uint32_t i = 0; i < count; i++) items[i] = (uint8_t)char6[items[i]];
    } else {
        for (uint32_t i = 0; i < count; i++) items[i] = read_variable(block, (unsigned)field[1].number);
    }
}

static const FieldList *abbreviation_of(const BitBlock *block, uint64_t entry) {
    uint64_t index = entry - FIRST_ABBREVIATION;
    if (index < block->inherited.count) return &block->inherited.items[index];
    index -= block->inherited.count;
    if (index >= block->own.count) refuse_here(block, "a record uses an abbreviation that is not defined");
    return &block->own.items[index];
}

/* These two return the record's code. */
static uint64_t read_abbreviated(BitBlock *block, const FieldList *list) {
    BitReader *reader = block->reader;
    uint64_t code = read_field(block, list->items);
    for (const AbbreviatedField *field = list->items + 1; field < list->items + list->count; field++) {
        if (is_list(field)) {
            read_list(block, field);
            break;
        }
        reader->fields.items[reader->fields.count++] = read_field(block, field);
    }
    return code;
}

static uint64_t read_plain(BitBlock *block) {
    uint64_t code = read_variable(block, 6);
    uint32_t count;
    uint64_t *items = extend_fields(block, &count);
    read_plain_list(block, items, count);
    return code;
}

static void read_record(BitBlock *block, uint64_t entry, Record *record) {
    BitReader *reader = block->reader;
    reader->fields.count = 0;
    uint64_t code =
        entry == ENTRY_PLAIN_RECORD ? read_plain(block) : read_abbreviated(block, abbreviation_of(block, entry));
    record->code = (uint32_t)MIN(code, UINT32_MAX);
    record->span.end = reader->file_offset + (uint32_t)((block->at + 7) / 8);
    record->next = reader->fields.items;
    record->end = record->next + reader->fields.count;
}

static BitBlock step_over_block(BitBlock *outer) {
    uint64_t id = read_variable(outer, 8), entry_width = read_variable(outer, 4);
    align_to_word(outer);
    uint64_t size = 32 * read_fixed(outer, 32);
    if (entry_width < OUTERMOST_ENTRY_WIDTH || entry_width > WIDEST_FIELD)
        refuse_here(outer, "a block's entries have an impossible width");
    if (size > outer->end - outer->at) refuse_here(outer, "a block is longer than what holds it");
    BitBlock inner = {outer->reader, (uint32_t)MIN(id, UINT32_MAX), (uint32_t)entry_width, .at = outer->at};
    inner.end = outer->at += size;
    if (id < BLOCK_ID_COUNT) inner.inherited = outer->reader->shared[id];
    return inner;
}

static void end_block(BitBlock *block) {
    align_to_word(block);
    if (block->at != block->end) refuse_here(block, "a block ends before its stated length");
}

/* It defines abbreviations for other blocks. */
static void read_information(BitBlock *block) {
    Abbreviations unused = {0}, *target = NULL;
    for (uint64_t entry; (entry = read_fixed(block, block->entry_width)) != ENTRY_END;) {
        if (entry == ENTRY_BLOCK) {
            step_over_block(block);
        } else if (entry == ENTRY_ABBREVIATION) {
            if (!target) refuse_here(block, "an abbreviation belongs to no block");
            read_abbreviation(block, target);
        } else {
            Record record = place_of(block);
            read_record(block, entry, &record);
            if (record.code != INFO_SET_BLOCK) continue;
            uint64_t id = take(&record);
            target = id < BLOCK_ID_COUNT ? &block->reader->shared[id] : &unused;
        }
    }
    end_block(block);
}

Found bits_next(BitBlock *block, Record *record, BitBlock *inner) {
    for (;;) {
        *record = place_of(block);
        uint64_t entry = read_fixed(block, block->entry_width);
        if (entry >= ENTRY_PLAIN_RECORD) {
            read_record(block, entry, record);
            return FOUND_RECORD;
        }
        if (entry == ENTRY_END) {
            end_block(block);
            return FOUND_END;
        }
        if (entry == ENTRY_ABBREVIATION) {
            read_abbreviation(block, &block->own);
            continue;
        }
        *inner = step_over_block(block);
        if (inner->id != BLOCK_INFO) return FOUND_BLOCK;
        read_information(inner);
    }
}

bool bits_next_record(BitBlock *block, Record *record) {
    BitBlock inner;
    Found found = bits_next(block, record, &inner);
    if (found == FOUND_BLOCK) refuse(record, "a block of kind %u cannot hold another", block->id);
    return found == FOUND_RECORD;
}

BitBlock bits_open(BitReader *reader, Job *job, Bytes bitcode, uint32_t file_offset) {
    uint8_t *copy = arena_alloc(&job->arena, array_bytes(bitcode.size, 1) + PADDING);
    if (bitcode.size) memcpy(copy, bitcode.data, bitcode.size);
    memset(copy + bitcode.size, 0, PADDING);
    *reader = (BitReader){.job = job, .data = copy, .file_offset = file_offset};
    VEC_RESERVE(&job->arena, &reader->fields, (uint32_t)4 * LONGEST_ABBREVIATION);

    BitBlock file = {reader, .entry_width = OUTERMOST_ENTRY_WIDTH, .end = (uint64_t)bitcode.size * 8}, module;
    Record record = place_of(&file);
    if (bitcode.size % 4 || !bitcode.size || read_fixed(&file, 32) != BITCODE_MAGIC)
        refuse(&record, "the program is not LLVM bitcode: its size or its first four bytes are wrong");
    if (bits_next(&file, &record, &module) != FOUND_BLOCK || module.id != BLOCK_MODULE)
        refuse(&record, "the bitcode does not start with a module");
    return module;
}

Str take_text(Record *record, uint32_t count) {
    char *text = arena_alloc(&record->job->arena, (size_t)count + 1);
    const uint64_t *fields = record->next;
    for (uint32_t i = 0; i < count; i++) text[i] = (char)fields[i];
    text[count] = 0;
    record->next += count;
    return (Str){text, count};
}

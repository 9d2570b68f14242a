#include "bitcode/bit_writer.h"

#include "bitcode/bitcode.h"

#ifdef __GNUC__
#define FORCE_INLINE inline __attribute__((always_inline))
#else
#define FORCE_INLINE inline
#endif

/* A field of a shape is a width in bits, or one of these. Widths stay below 32, which some readers refuse. */
enum {
    BY_MODULE = 32,
    VALUE = BY_MODULE + WIDTH_VALUE,
    SIGNED_VALUE = BY_MODULE + WIDTH_SIGNED_VALUE,
    TYPE = BY_MODULE + WIDTH_TYPE,
    METADATA = BY_MODULE + WIDTH_METADATA,
    BLOCK = BY_MODULE + WIDTH_BLOCK,
    INDEX = BY_MODULE + WIDTH_COUNT, /* for bits_text: wide enough for any value, block or kind that has a name */
    LITERAL,
};

enum {
    MAX_SHAPE_FIELDS = 4,
    ENTRY_WIDTH = 4,    /* in every block; room for 12 abbreviations */
    WIDEST_NUMBER = 16, /* so that a shape's fields go out in one `put` */
    WIDEST_PUT = 56,
    INDEX_WIDTH = 24,
    FIELD_ROOM = 10, /* bytes for 64 bits in 6-bit chunks */
    ENTRY_ROOM = 64, /* bytes for an abbreviation, the start of a record, and what `put` stores past the end */
};

static const struct {
    uint8_t code;
    uint8_t fields[MAX_SHAPE_FIELDS];
    uint8_t element; /* of an array after the fields, or 0 */
    uint16_t literals[MAX_SHAPE_FIELDS];
} shapes[SHAPE_COUNT] = {
    [SHAPE_TRIPLE] = {MODULE_TRIPLE, .element = 8},
    [SHAPE_DATA_LAYOUT] = {MODULE_DATA_LAYOUT, .element = 8},
    [SHAPE_POINTER_TYPE] = {TYPE_CODE_POINTER, .fields = {TYPE, 2}},
    [SHAPE_FUNCTION_TYPE] = {TYPE_CODE_FUNCTION, {LITERAL}, .element = TYPE},
    [SHAPE_TYPE_NAME] = {TYPE_CODE_NAME, .element = 8},
    [SHAPE_INTEGER] = {CONSTANT_INTEGER, .fields = {9}},
    [SHAPE_FLOAT] = {CONSTANT_FLOAT, .fields = {31}},
    [SHAPE_STRING] = {METADATA_STRING, .element = 8},
    [SHAPE_METADATA_VALUE] = {METADATA_VALUE, .fields = {TYPE, VALUE}},
    [SHAPE_TUPLE] = {METADATA_TUPLE, .element = METADATA},
    [SHAPE_METADATA_NAME] = {METADATA_NAME, .element = 8},
    [SHAPE_KIND_NAME] = {METADATA_KIND, {INDEX}, .element = 8},
    [SHAPE_VALUE_NAME] = {NAME_OF_VALUE, {INDEX}, .element = 8},
    [SHAPE_BLOCK_NAME] = {NAME_OF_BLOCK, {INDEX}, .element = 8},
    [SHAPE_BINARY] = {CODE_BINARY, .fields = {VALUE, VALUE, 4}},
    [SHAPE_FAST_BINARY] = {CODE_BINARY, {VALUE, VALUE, 3, LITERAL}, .literals = {[3] = FLAG_FAST}},
    [SHAPE_CAST] = {CODE_CAST, .fields = {VALUE, TYPE, 4}},
    [SHAPE_COMPARE] = {CODE_COMPARE, {VALUE, VALUE}, .element = 6},
    [SHAPE_SELECT] = {CODE_SELECT, .fields = {VALUE, VALUE, VALUE}},
    [SHAPE_EXTRACT] = {CODE_EXTRACT_VALUE, .fields = {4, 3}},
    [SHAPE_CALL] = {CODE_CALL, {LITERAL, LITERAL, TYPE, VALUE}, VALUE, {0, CALL_EXPLICIT_TYPE}},
    [SHAPE_GEP] = {CODE_GEP, {1, TYPE}, .element = VALUE},
    [SHAPE_LOAD] = {CODE_LOAD, .fields = {VALUE, TYPE, 3, LITERAL}},
    [SHAPE_STORE] = {CODE_STORE, .fields = {VALUE, VALUE, 3, LITERAL}},
    [SHAPE_PHI] = {CODE_PHI, {TYPE}, .element = SIGNED_VALUE},
    [SHAPE_JUMP] = {CODE_BR, .fields = {BLOCK}},
};

/* Stores eight bytes every time, which is cheaper than deciding when to. */
static inline void put(BitCursor *c, uint64_t bits, unsigned width) {
    uint64_t word = c->pending | bits << c->used;
    unsigned used = c->used + width;
    store_u32(c->at, (uint32_t)word);
    store_u32(c->at + 4, (uint32_t)(word >> 32));
    *c = (BitCursor){c->at + used / 8, word >> (used & WIDEST_PUT), used % 8};
}

static inline void put_variable(BitCursor *c, uint64_t n, unsigned width) {
    uint64_t more = (uint64_t)1 << (width - 1);
    for (; n >= more; n >>= width - 1) put(c, (n & (more - 1)) | more, width);
    put(c, n, width);
}

/* For what is written too seldom to be worth inlining. */
static void emit(BitWriter *w, uint64_t bits, unsigned width) { put(&w->cursor, bits, width); }
static void emit_variable(BitWriter *w, uint64_t n, unsigned width) { put_variable(&w->cursor, n, width); }

static size_t bytes_written(const BitWriter *w) { return (size_t)(w->cursor.at - w->start); }
static uint64_t bits_written(const BitWriter *w) { return (uint64_t)bytes_written(w) * 8 + w->cursor.used; }
static void align_to_word(BitWriter *w) { emit(w, 0, (unsigned)((0 - bits_written(w)) % 32)); }

static void grow(BitWriter *w, size_t room) {
    size_t size = bytes_written(w), capacity = 2 * size + room;
    w->start = memcpy(arena_alloc(w->arena, capacity), w->start, size);
    w->cursor.at = w->start + size;
    w->end = w->start + capacity;
}

static inline void make_room(BitWriter *w, size_t bytes) {
    if ((size_t)(w->end - w->cursor.at) < bytes + ENTRY_ROOM) grow(w, bytes + ENTRY_ROOM);
}

void bits_start(BitWriter *w, Arena *arena, size_t expected_size, const uint32_t largest[WIDTH_COUNT]) {
    size_t capacity = expected_size + ENTRY_ROOM;
    uint8_t *start = arena_alloc(arena, capacity);
    *w = (BitWriter){arena, start, start + capacity, {start, 0, 0}, .block.entry_width = OUTERMOST_ENTRY_WIDTH};
    for (int kind = 0; kind < WIDTH_COUNT; kind++)
        w->widths[kind] = (uint8_t)bit_width(MIN(largest[kind] | 1, low_bits(WIDEST_NUMBER)));
    emit(w, BITCODE_MAGIC, 32);
}

Bytes bits_finish(const BitWriter *w) { return (Bytes){w->start, bytes_written(w)}; }

OpenBlock bits_enter_block(BitWriter *w, unsigned id) {
    OpenBlock enclosing = w->block;
    make_room(w, 0);
    emit(w, ENTRY_BLOCK, enclosing.entry_width);
    emit(w, id | ENTRY_WIDTH << 8, 8 + 4);
    align_to_word(w);
    emit(w, 0, 32); /* its length, set on leaving */
    w->block = (OpenBlock){++w->block_count, (uint32_t)bytes_written(w), ENTRY_WIDTH, FIRST_ABBREVIATION};
    return enclosing;
}

void bits_leave_block(BitWriter *w, OpenBlock enclosing) {
    make_room(w, 0);
    emit(w, ENTRY_END, ENTRY_WIDTH);
    align_to_word(w);
    store_u32(w->start + w->block.start - 4, (uint32_t)(bytes_written(w) - w->block.start) / 4);
    w->block = enclosing;
}

static void define_literal(BitWriter *w, uint32_t value) {
    emit(w, 1, 1);
    emit_variable(w, value, 8);
}

/* Returns the field's width. */
static uint8_t define_field(BitWriter *w, unsigned field, unsigned encoding) {
    unsigned width = field == INDEX ? INDEX_WIDTH : field >= BY_MODULE ? w->widths[field - BY_MODULE] : field;
    emit(w, encoding << 1, 4);
    emit_variable(w, width, 5);
    return (uint8_t)width;
}

/* Returns the abbreviation's id. `count` leaves out the code. */
static uint8_t begin_definition(BitWriter *w, unsigned code, unsigned count) {
    assert(w->block.next_id < 1 << ENTRY_WIDTH);
    emit(w, ENTRY_ABBREVIATION | (count + 1) << ENTRY_WIDTH, ENTRY_WIDTH + 5);
    define_literal(w, code);
    return w->block.next_id++;
}

static void define(BitWriter *w, Shape shape) {
    const uint8_t *fields = shapes[shape].fields;
    Abbreviation defined = {.block = w->block.serial};
    while (defined.count < MAX_SHAPE_FIELDS && fields[defined.count]) defined.count++;
    defined.id = begin_definition(w, shapes[shape].code, defined.count + (shapes[shape].element ? 2 : 0));
    for (unsigned i = 0; i < defined.count; i++) {
        if (fields[i] == LITERAL)
            define_literal(w, shapes[shape].literals[i]);
        else
            define_field(w, fields[i], FIELD_FIXED);
    }
    if (shapes[shape].element) {
        emit(w, FIELD_ARRAY << 1, 4);
        defined.element_width = define_field(w, shapes[shape].element, FIELD_FIXED);
    }
    w->abbreviations[shape] = defined;
}

static inline const Abbreviation *abbreviation_of(BitWriter *w, Shape shape) {
    if (w->abbreviations[shape].block != w->block.serial) define(w, shape);
    return &w->abbreviations[shape];
}

static void write_plain(BitWriter *w, unsigned code, const uint64_t *fields, size_t count) {
    BitCursor c = w->cursor;
    put(&c, ENTRY_PLAIN_RECORD, ENTRY_WIDTH);
    put_variable(&c, code, 6);
    put_variable(&c, count, 6);
    for (size_t i = 0; i < count; i++) put_variable(&c, fields[i], 6);
    w->cursor = c;
}

/* Fields on their way into one `put`. */
typedef struct {
    uint64_t bits, excess; /* the second is what did not fit its field */
    unsigned width;
} Gathered;

static FORCE_INLINE void gather(Gathered *g, uint64_t field, unsigned width) {
    g->excess |= field >> width;
    g->bits |= field << g->width;
    g->width += width;
}

static FORCE_INLINE void gather_head(Gathered *g, const BitWriter *w, Shape shape, const uint64_t *fields, unsigned i) {
    unsigned field = shapes[shape].fields[i];
    if (field == LITERAL)
        g->excess |= fields[i] ^ shapes[shape].literals[i];
    else if (field)
        gather(g, fields[i], field < BY_MODULE ? field : w->widths[field - BY_MODULE]);
}

/* Returns false, with nothing written, if the record does not fit. With a constant shape, the table folds away. */
static FORCE_INLINE bool write_abbreviated(BitWriter *w, Shape shape, const uint64_t *fields, size_t count) {
    const Abbreviation *abbreviation = abbreviation_of(w, shape);
    size_t head = abbreviation->count;
    if (shapes[shape].element ? count < head : count != head) return false;
    Gathered g = {abbreviation->id, 0, ENTRY_WIDTH};
    gather_head(&g, w, shape, fields, 0);
    gather_head(&g, w, shape, fields, 1);
    gather_head(&g, w, shape, fields, 2);
    gather_head(&g, w, shape, fields, 3);
    BitCursor c = w->cursor;
    put(&c, g.bits, g.width);
    if (shapes[shape].element) {
        unsigned width = abbreviation->element_width;
        const uint64_t *at = fields + head, *end = fields + count;
        put_variable(&c, count - head, 6);
        for (; end - at >= 2; at += 2) {
            g.excess |= (at[0] | at[1]) >> width;
            put(&c, at[0] | at[1] << width, 2 * width);
        }
        if (at < end) {
            g.excess |= *at >> width;
            put(&c, *at, width);
        }
    }
    if (!g.excess) w->cursor = c;
    return !g.excess;
}

/* The commonest shapes get code of their own. */
static bool write_in_shape(BitWriter *w, Shape shape, const uint64_t *fields, size_t count) {
    switch (shape) {
    case SHAPE_CALL: return write_abbreviated(w, SHAPE_CALL, fields, count);
    case SHAPE_EXTRACT: return write_abbreviated(w, SHAPE_EXTRACT, fields, count);
    case SHAPE_FAST_BINARY: return write_abbreviated(w, SHAPE_FAST_BINARY, fields, count);
    case SHAPE_BINARY: return write_abbreviated(w, SHAPE_BINARY, fields, count);
    case SHAPE_INTEGER: return write_abbreviated(w, SHAPE_INTEGER, fields, count);
    case SHAPE_METADATA_VALUE: return write_abbreviated(w, SHAPE_METADATA_VALUE, fields, count);
    case SHAPE_TUPLE: return write_abbreviated(w, SHAPE_TUPLE, fields, count);
    default: return write_abbreviated(w, shape, fields, count);
    }
}

void bits_record(BitWriter *w, unsigned shape, const uint64_t *fields, size_t count) {
    make_room(w, count * FIELD_ROOM);
    if (shape >= SHAPE_COUNT)
        write_plain(w, shape - SHAPE_COUNT, fields, count);
    else if (!write_in_shape(w, shape, fields, count))
        write_plain(w, shapes[shape].code, fields, count);
}

void bits_text(BitWriter *w, Shape shape, uint32_t number, Str text) {
    make_room(w, text.size);
    const Abbreviation *abbreviation = abbreviation_of(w, shape);
    const uint8_t *bytes = (const uint8_t *)text.data;
    BitCursor c = w->cursor;
    put(&c, abbreviation->id | (uint64_t)number << ENTRY_WIDTH, ENTRY_WIDTH + (abbreviation->count ? INDEX_WIDTH : 0));
    put_variable(&c, text.size, 6);
    uint32_t i = 0;
    for (; text.size - i >= 4; i += 4) put(&c, load_u32(bytes + i), 32);
    for (; i < text.size; i++) put(&c, bytes[i], 8);
    w->cursor = c;
}

/* Always five chunks, though a smaller number would need fewer. */
static uint64_t patchable_bits(uint32_t value) {
    uint64_t number = sign_in_low_bit(sign_extend(value, 32)), bits = 0x80808080;
    for (unsigned chunk = 0; chunk < PATCH_SITE_BITS / 8; chunk++) bits |= (number >> 7 * chunk & 0x7F) << 8 * chunk;
    return bits;
}

unsigned bits_define_patchable(BitWriter *w) {
    make_room(w, 0);
    unsigned id = begin_definition(w, CONSTANT_INTEGER, 1);
    define_field(w, 8, FIELD_VARIABLE);
    return id;
}

uint64_t bits_patchable(BitWriter *w, unsigned id, uint32_t value) {
    make_room(w, 0);
    emit(w, id | patchable_bits(value) << ENTRY_WIDTH, ENTRY_WIDTH + PATCH_SITE_BITS);
    return bits_written(w) - PATCH_SITE_BITS;
}

void bitcode_patch(uint8_t *bitcode, uint32_t bit, uint32_t value) {
    uint64_t bits = patchable_bits(value) << bit % 8, mask = low_bits(PATCH_SITE_BITS) << bit % 8;
    for (uint8_t *byte = bitcode + bit / 8; mask; byte++, bits >>= 8, mask >>= 8)
        *byte = (uint8_t)((*byte & ~mask) | bits);
}

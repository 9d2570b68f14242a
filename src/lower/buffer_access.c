/* Reads and writes of uniform and storage buffers, and of workgroup bytes. */
#include "lower/memory.h"
#include "lower/scalar.h"

/* One access of 16 or 32 bits: a scalar, or half of a 64-bit one. */
typedef struct {
    uint32_t offset;
    uint8_t scalar; /* its index in the value */
    uint8_t type;   /* the TypeId of that scalar */
    uint8_t half;   /* 1 for the high half */
    uint8_t width;  /* at the start of a vector, its words; else 1 */
    Value value;
} Word;

typedef struct {
    Word items[2 * MAX_LOOSE_SCALARS];
    uint32_t count, scalars;
} Words;

static TypeId word_type(const Word *word) {
    return word->type == TY_I1 || type_bits(word->type) == 64 ? TY_I32 : word->type;
}
static uint32_t word_bytes(const Word *word) { return type_bits(word->type) == 16 ? 2 : 4; }

static void list_words(const DataType *type, uint32_t offset, unsigned mask, Words *words) {
    if (type->kind > DATA_VECTOR) {
        for (uint32_t i = 0; i < type->count && type->scalars; i++)
            list_words(data_part(type, i), offset + data_offset(type, i), mask, words);
        return;
    }
    uint32_t first = words->count, halves = type_bits(type->scalar) == 64 ? 2 : 1;
    for (uint32_t i = 0; i < type->count; i++, words->scalars++)
        for (uint32_t half = 0; half < halves && mask >> i & 1; half++)
            words->items[words->count++] = (Word){
                offset + i * type->stride + 4 * half, (uint8_t)words->scalars, type->scalar, (uint8_t)half, 1, 0};
    if (words->count > first) words->items[first].width = (uint8_t)MIN(words->count - first, 4);
}

/* In the order of their addresses, which only a row-major matrix or shuffled members upset. */
static void sorted_words(const DataType *type, unsigned mask, Words *words) {
    words->count = words->scalars = 0;
    list_words(type, 0, mask, words);
    for (uint32_t i = 1; i < words->count; i++) {
        Word word = words->items[i];
        uint32_t at = i;
        for (; at && words->items[at - 1].offset > word.offset; at--) words->items[at] = words->items[at - 1];
        words->items[at] = word;
    }
}

static Value scalar_from_words(Lower *l, const Word *last) {
    Builder *b = l->b;
    if (last->type == TY_I1) return int_test(b, ICMP_NE, last->value, 0);
    if (!last->half) return last->value;
    if (last->type == TY_F64) return IR_DX(b, DX_MakeDouble, TY_F64, last[-1].value, last->value);
    return ir_join_words(b, last[-1].value, last->value);
}

static Value word_from_scalar(Lower *l, const Word *word, Value scalar) {
    if (word->type == TY_F64) return ir_extract(l->b, ir_dx1(l->b, DX_SplitDouble, scalar), word->half);
    if (word->type == word_type(word)) return scalar;
    return lower_resize(l, word->half ? int_op(l->b, OP_LSHR, scalar, 32) : scalar, TY_I32, false);
}

/* Uniform buffers load whole rows. An offset whose unit is less than a row also picks the lane at run time. */

static Value read_uniform_word(Lower *l, const Place *place, Value handle, const Word *word) {
    Builder *b = l->b;
    uint32_t unit = place->offset.dynamic ? place->unit : ROW_BYTES, units_per_row = ROW_BYTES / unit;
    uint32_t offset = place->offset.fixed + word->offset;
    if (offset >= MAX_CBUFFER_BYTES) lower_unsupported(l, "a read past the first 65536 bytes of a uniform buffer");
    Value slot = sum_value(l, (Sum){place->offset.dynamic, offset / unit});
    Value row = units_per_row > 1 ? int_op(b, OP_LSHR, slot, lowest_bit(units_per_row)) : slot;
    Value base = buffer_host_offset(l, place->root);
    if (base) row = ir_add(b, row, int_op(b, OP_LSHR, base, 4));
    Value loaded = IR_DX(b, DX_CBufferLoadLegacy, word_type(word), handle, row);
    Value lanes[ROW_BYTES];
    for (uint32_t i = 0; i < units_per_row; i++)
        lanes[i] = ir_extract(b, loaded, (i * unit + offset % unit) / word_bytes(word));
    return units_per_row > 1 ? select_among(l, int_op(b, OP_AND, slot, units_per_row - 1), lanes, units_per_row)
                             : lanes[0];
}

/* Storage buffers move up to four adjacent words at once. */

static uint32_t run_length(const Word *first, const Word *end) {
    uint32_t bytes = word_bytes(first), n = 1;
    while (first + n < end && word_bytes(first + n) == bytes && first[n].offset == first->offset + n * bytes &&
           n + first[n].width <= 4)
        n++;
    return n;
}

static bool is_int_in_disguise(const Lower *l, Value v) { return v && ir_inst(l->m, v)->op == OP_BITCAST; }

/* Integers never pass through a float type, which might flush them as denormals. */
static TypeId run_type(const Lower *l, const Word *run, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!type_is_float(word_type(&run[i])) || is_int_in_disguise(l, run[i].value))
            return word_bytes(run) == 2 ? TY_I16 : TY_I32;
    return word_type(run);
}

static void read_storage_run(Lower *l, const Place *place, Value handle, Word *run, uint32_t count) {
    TypeId type = run_type(l, run, count);
    Value address = buffer_address(l, place, run->offset);
    Value mask = ir_i8(l->m, (uint32_t)low_bits(count));
    Value loaded = IR_DX(l->b, DX_RawBufferLoad, type, handle, address, 0, mask, ir_i32(l->m, word_bytes(run)));
    for (uint32_t i = 0; i < count; i++)
        run[i].value = ir_bitcast(l->b, ir_extract(l->b, loaded, i), word_type(&run[i]));
}

static void write_storage_run(Lower *l, const Place *place, Value handle, const Word *run, uint32_t count) {
    TypeId type = run_type(l, run, count);
    Value operands[9] = {handle, buffer_address(l, place, run->offset)};
    for (uint32_t i = 0; i < count; i++) operands[3 + i] = ir_bitcast(l->b, run[i].value, type);
    operands[7] = ir_i8(l->m, (uint32_t)low_bits(count));
    operands[8] = ir_i32(l->m, word_bytes(run));
    ir_dx(l->b, DX_RawBufferStore, type, operands, COUNT(operands));
}

/* Workgroup bytes lie in one array of i32. Returns the address of the word's, and its first bit there. */
static Value shared_word(Lower *l, const Place *place, const Word *word, Value *shift) {
    uint32_t unit = place->offset.dynamic ? place->unit : 4, offset = place->offset.fixed + word->offset;
    Value index = sum_value(l, (Sum){place->offset.dynamic, offset / unit});
    *shift = unit == 4 ? ir_i32(l->m, offset % 4 * 8) : int_op(l->b, OP_SHL, int_op(l->b, OP_AND, index, 1), 4);
    if (unit != 4) index = int_op(l->b, OP_LSHR, index, 1);
    Place element = {.root = place->root, .type = data_scalar(COMP_U32), .offset = {index, 0}};
    element.extent = place->root->type->count;
    return strand_address(l, &element);
}

static Value read_shared_word(Lower *l, const Place *place, const Word *word) {
    Value shift;
    Value bits = ir_load(l->b, shared_word(l, place, word, &shift));
    if (word_bytes(word) == 2) bits = ir_cast(l->b, OP_TRUNC, ir_binary(l->b, OP_LSHR, bits, shift), TY_I16);
    return ir_bitcast(l->b, bits, word_type(word));
}

/* Another invocation may be writing the other half of the i32, hence atomics. */
static void write_shared_word(Lower *l, const Place *place, const Word *word) {
    Builder *b = l->b;
    Value shift;
    Value address = shared_word(l, place, word, &shift);
    if (word_bytes(word) == 4) {
        ir_store(b, address, ir_bitcast(b, word->value, TY_I32));
        return;
    }
    Value bits = ir_cast(b, OP_ZEXT, ir_bitcast(b, word->value, TY_I16), TY_I32);
    ir_atomic_rmw(b, RMW_AND, address, ir_not(b, ir_binary(b, OP_SHL, ir_i32(l->m, 0xFFFF), shift)));
    ir_atomic_rmw(b, RMW_OR, address, ir_binary(b, OP_SHL, bits, shift));
}

void buffer_read(Lower *l, const Place *place, unsigned mask, Value *out) {
    RootKind kind = place->root->kind;
    if (kind == ROOT_STORAGE) mask = (unsigned)low_bits(bit_width(mask)) & ~(unsigned)low_bits(lowest_bit(mask));
    Words words;
    sorted_words(place->type, mask, &words);
    Word *end = words.items + words.count;
    Value handle = kind == ROOT_WORKGROUP_BYTES ? 0 : lower_handle(l, place->root->buffer);
    for (Word *word = words.items; word < end; word++) {
        if (kind == ROOT_UNIFORM)
            word->value = read_uniform_word(l, place, handle, word);
        else if (kind == ROOT_WORKGROUP_BYTES)
            word->value = read_shared_word(l, place, word);
        else if (!word->value)
            read_storage_run(l, place, handle, word, run_length(word, end));
        out[word->scalar] = scalar_from_words(l, word);
    }
}

void buffer_write(Lower *l, const Place *place, const Value *scalars) {
    Words words;
    sorted_words(place->type, ~0u, &words);
    Word *end = words.items + words.count;
    for (Word *word = words.items; word < end; word++) word->value = word_from_scalar(l, word, scalars[word->scalar]);
    if (place->root->kind == ROOT_WORKGROUP_BYTES) {
        for (const Word *word = words.items; word < end; word++) write_shared_word(l, place, word);
        return;
    }
    Value handle = lower_handle(l, place->root->buffer);
    for (const Word *run = words.items; run < end;) {
        uint32_t count = run_length(run, end);
        write_storage_run(l, place, handle, run, count);
        run += count;
    }
}

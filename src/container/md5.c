#include "container/md5.h"

enum { BLOCK_SIZE = 64, LENGTH_AT = 56, END_MARK = 0x80 };

/* Each round adds its function of b, c and d to a. `b` is the word computed last, so it is used as late as can be. */
#define ROUND_1(a, b, c, d) a += d ^ (b & (c ^ d))
#define ROUND_2(a, b, c, d) a += ~d & c, a += d & b
#define ROUND_3(a, b, c, d) a += b ^ (c ^ d)
#define ROUND_4(a, b, c, d) a += c ^ (b | ~d)

/* Four steps: the round, the first word and the distance between words, the rotations, and the four constants. */
/* clang-format off */
#define FOUR_STEPS(STEP, round, word, stride, r0, r1, r2, r3, k0, k1, k2, k3) \
    STEP(round, 0, 1, 2, 3, (word) % 16, r0, k0); \
    STEP(round, 3, 0, 1, 2, ((word) + (stride)) % 16, r1, k1); \
    STEP(round, 2, 3, 0, 1, ((word) + 2 * (stride)) % 16, r2, k2); \
    STEP(round, 1, 2, 3, 0, ((word) + 3 * (stride)) % 16, r3, k3)

#define ALL_STEPS(STEP) \
    FOUR_STEPS(STEP, ROUND_1,  0, 1, 7, 12, 17, 22, 0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE); \
    FOUR_STEPS(STEP, ROUND_1,  4, 1, 7, 12, 17, 22, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501); \
    FOUR_STEPS(STEP, ROUND_1,  8, 1, 7, 12, 17, 22, 0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE); \
    FOUR_STEPS(STEP, ROUND_1, 12, 1, 7, 12, 17, 22, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821); \
    FOUR_STEPS(STEP, ROUND_2,  1, 5, 5,  9, 14, 20, 0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA); \
    FOUR_STEPS(STEP, ROUND_2,  5, 5, 5,  9, 14, 20, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8); \
    FOUR_STEPS(STEP, ROUND_2,  9, 5, 5,  9, 14, 20, 0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED); \
    FOUR_STEPS(STEP, ROUND_2, 13, 5, 5,  9, 14, 20, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A); \
    FOUR_STEPS(STEP, ROUND_3,  5, 3, 4, 11, 16, 23, 0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C); \
    FOUR_STEPS(STEP, ROUND_3,  1, 3, 4, 11, 16, 23, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70); \
    FOUR_STEPS(STEP, ROUND_3, 13, 3, 4, 11, 16, 23, 0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05); \
    FOUR_STEPS(STEP, ROUND_3,  9, 3, 4, 11, 16, 23, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665); \
    FOUR_STEPS(STEP, ROUND_4,  0, 7, 6, 10, 15, 21, 0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039); \
    FOUR_STEPS(STEP, ROUND_4, 12, 7, 6, 10, 15, 21, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1); \
    FOUR_STEPS(STEP, ROUND_4,  8, 7, 6, 10, 15, 21, 0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1); \
    FOUR_STEPS(STEP, ROUND_4,  4, 7, 6, 10, 15, 21, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391)
/* clang-format on */

/* One step on the state `s`, with a word of `block`. */
#define STEP_OF(s, block, round, a, b, c, d, word, rotation, constant) \
    s[a] += load_u32(block + 4 * (word)) + constant##u;                \
    round(s[a], s[b], s[c], s[d]);                                     \
    s[a] = (s[a] << rotation | s[a] >> (32 - rotation)) + s[b]

#define STEP_ONE(round, a, b, c, d, word, rotation, constant) \
    STEP_OF(s, block, round, a, b, c, d, word, rotation, constant)

#define STEP_BOTH(round, a, b, c, d, word, rotation, constant)      \
    STEP_OF(s, block, round, a, b, c, d, word, rotation, constant); \
    STEP_OF(t, other, round, a, b, c, d, word, rotation, constant)

static void compress(uint32_t state[4], const uint8_t *block) {
    uint32_t s[4] = {state[0], state[1], state[2], state[3]};
    ALL_STEPS(STEP_ONE);
    for (int i = 0; i < 4; i++) state[i] += s[i];
}

static void compress_both(Md5 *x, Md5 *y) {
    const uint8_t *block = x->message.data + x->done, *other = y->message.data + y->done;
    uint32_t s[4] = {x->state[0], x->state[1], x->state[2], x->state[3]};
    uint32_t t[4] = {y->state[0], y->state[1], y->state[2], y->state[3]};
    ALL_STEPS(STEP_BOTH);
    for (int i = 0; i < 4; i++) x->state[i] += s[i];
    for (int i = 0; i < 4; i++) y->state[i] += t[i];
    x->done += BLOCK_SIZE;
    y->done += BLOCK_SIZE;
}

Md5 md5_start(Bytes message) { return (Md5){{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476}, message, 0}; }

void md5_advance_both(Md5 *x, Md5 *y, size_t size) {
    for (; size >= BLOCK_SIZE; size -= BLOCK_SIZE) compress_both(x, y);
}

/* Hashes all but the last block, whose first LENGTH_AT bytes go to `last`: the rest of the message, padded. */
static void run_to_last_block(Md5 *md5, uint8_t *last) {
    for (; md5->message.size - md5->done >= BLOCK_SIZE; md5->done += BLOCK_SIZE)
        compress(md5->state, md5->message.data + md5->done);
    size_t left = md5->message.size - md5->done;
    uint8_t padded[2 * BLOCK_SIZE] = {0};
    if (left) memcpy(padded, md5->message.data + md5->done, left);
    padded[left] = END_MARK;
    if (left >= LENGTH_AT) compress(md5->state, padded);
    memcpy(last, padded + (left >= LENGTH_AT ? BLOCK_SIZE : 0), LENGTH_AT);
}

static void finish_with(Md5 *md5, const uint8_t *last, uint8_t digest[MD5_SIZE]) {
    compress(md5->state, last);
    for (int i = 0; i < 4; i++) store_u32(digest + 4 * i, md5->state[i]);
}

void md5_finish(Md5 *md5, uint8_t digest[MD5_SIZE]) {
    uint8_t last[BLOCK_SIZE];
    uint64_t bits = (uint64_t)md5->message.size * 8;
    run_to_last_block(md5, last);
    store_u32(last + LENGTH_AT, (uint32_t)bits);
    store_u32(last + LENGTH_AT + 4, (uint32_t)(bits >> 32));
    finish_with(md5, last, digest);
}

/* The last block starts with the size in bits, and ends with twice the size in bytes, plus one. */
void md5_finish_container(Md5 *md5, uint8_t digest[MD5_SIZE]) {
    uint8_t last[BLOCK_SIZE];
    uint32_t size = (uint32_t)md5->message.size;
    store_u32(last, size * 8);
    run_to_last_block(md5, last + 4);
    store_u32(last + 4 + LENGTH_AT, size * 2 + 1);
    finish_with(md5, last, digest);
}

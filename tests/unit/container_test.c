/* The container format and its hashes. */
#include "in_job.h"

#include "container/container.h"
#include "container/md5.h"

#include <stdio.h>

typedef struct {
    char text[2 * MD5_SIZE + 1];
} Hex;

static Hex hex_of(const uint8_t *digest) {
    Hex hex;
    for (size_t i = 0; i < MD5_SIZE; i++) (void)snprintf(hex.text + 2 * i, 3, "%02x", digest[i]);
    return hex;
}

static void expect_md5(const char *message, const char *expected) {
    uint8_t digest[MD5_SIZE];
    Md5 md5 = md5_start((Bytes){(const uint8_t *)message, strlen(message)});
    md5_finish(&md5, digest);
    Hex hex = hex_of(digest);
    assert_string_equal(hex.text, expected);
}

static void md5_gives_the_digests_of_rfc_1321(void **state) {
    (void)state;
    expect_md5("", "d41d8cd98f00b204e9800998ecf8427e");
    expect_md5("abc", "900150983cd24fb0d6963f7d28e17f72");
    expect_md5("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "d174ab98d277d9f5a5611c2c9f419d9f");
    expect_md5("12345678901234567890123456789012345678901234567890123456789012345678901234567890",
               "57edf4a22be3c955ac49da2e2107b67a");
}

static Container sample(Job *job, size_t bitcode_size, Signing signing) {
    uint8_t *bitcode = arena_alloc(&job->arena, bitcode_size);
    for (size_t i = 0; i < bitcode_size; i++) bitcode[i] = (uint8_t)(i * 7);
    Program program = {5, 0x62, 0x102, {bitcode, bitcode_size}};
    Part parts[] = {{PART_PRIV, {(const uint8_t *)"mine", 4}},
                    {PART_DXIL, program_write(&job->arena, program)},
                    {.tag = PART_HASH}};
    return container_write(job, parts, COUNT(parts), signing);
}

static void parts_are_read_back(Job *job) {
    Container read = container_read(job, sample(job, 40, SIGN_HASH).bytes);
    assert_true(read.tight && read.count == 3 && !container_find(&read, PART_RTS0));
    assert_memory_equal(container_find(&read, PART_PRIV)->data.data, "mine", 4);
    Program program = program_read(job, &read, container_find(&read, PART_DXIL));
    assert_true(program.stage == 5 && program.model == 0x62 && program.dxil_version == 0x102);
    assert_true(program.bitcode.size == 40 && program.bitcode.data[3] == 21);
}

/* Writing runs two hashes side by side, and checking runs each alone. The sizes cross every case of the padding. */
static void both_hashes_are_right_at_any_size(Job *job) {
    for (size_t size = 0; size < 400; size += 4) {
        Container container = sample(job, size, SIGN_HASH);
        assert_int_equal(container_check_hash(&container), HASH_IS_RIGHT);
        uint8_t digest[MD5_SIZE];
        Md5 md5 = md5_start(program_read(job, &container, &container.parts[1]).bitcode);
        md5_finish(&md5, digest);
        assert_memory_equal(container.parts[2].data.data + 4, digest, MD5_SIZE);
    }
}

static void any_change_breaks_the_hash(Job *job) {
    Container container = sample(job, 100, SIGN_BYPASS);
    uint8_t *bytes = (uint8_t *)container.bytes.data;
    assert_int_equal(container_check_hash(&container), HASH_IS_BYPASS);
    memset(bytes + CONTAINER_HASH_OFFSET, 0, MD5_SIZE);
    assert_int_equal(container_check_hash(&container), HASH_IS_ZERO);
    container_sign(&container, SIGN_HASH);
    for (size_t i = CONTAINER_HASH_OFFSET; i < container.bytes.size; i++) {
        bytes[i] ^= 1;
        assert_int_equal(container_check_hash(&container), HASH_IS_WRONG);
        bytes[i] ^= 1;
    }
}

static void read_inside_bounds(Job *job, void *data) {
    const Bytes *file = data;
    Container container = container_read(job, *file);
    for (uint32_t i = 0; i < container.count; i++) {
        const Part *part = &container.parts[i];
        Bytes inside = part->tag == PART_DXIL ? program_read(job, &container, part).bitcode : part->data;
        assert_true(inside.data >= file->data && inside.size <= file->size - (size_t)(inside.data - file->data));
    }
}

static JobStatus status_of_reading(Bytes file) {
    Job job = {0};
    JobStatus status = job_run(&job, read_inside_bounds, &file);
    assert_true(status == JOB_OK || (status == JOB_BAD_INPUT && job.diagnostics.count));
    arena_release(&job.arena);
    return status;
}

static void damage_is_refused_or_stays_in_bounds(Job *job) {
    static const uint32_t words[] = {0, 1, 31, 100, INT32_MAX, UINT32_MAX - 7, UINT32_MAX};
    Bytes whole = sample(job, 40, SIGN_HASH).bytes;
    for (size_t size = 0; size < whole.size; size++)
        assert_int_equal(status_of_reading((Bytes){whole.data, size}), JOB_BAD_INPUT);
    for (size_t at = 0; at < whole.size; at += 4) {
        uint8_t *copy = arena_copy(&job->arena, whole.data, whole.size);
        for (size_t i = 0; i < COUNT(words); i++) {
            store_u32(copy + at, words[i]);
            status_of_reading((Bytes){copy, whole.size});
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(md5_gives_the_digests_of_rfc_1321), TEST_IN_JOB(parts_are_read_back),
        TEST_IN_JOB(both_hashes_are_right_at_any_size),      TEST_IN_JOB(any_change_breaks_the_hash),
        TEST_IN_JOB(damage_is_refused_or_stays_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "container/container.h"

#include "container/md5.h"

enum {
    MAGIC = FOURCC('D', 'X', 'B', 'C'),
    VERSION_AT = 20,
    SIZE_AT = 24,
    COUNT_AT = 28,
    HEADER_SIZE = 32,
    PART_HEADER_SIZE = 8,
    PROGRAM_HEADER_SIZE = 24,
    BITCODE_HEADER_AT = 8, /* in a program; the bitcode's offset counts from here */
    HASH_PART_SIZE = 4 + MD5_SIZE,
    BYPASS_BYTE = 1,
    PREVIEW_BYPASS_BYTE = 2,
};

static Span word_at(uint32_t offset) { return (Span){offset, offset + 4}; }

bool container_is(Bytes file) { return file.size >= 4 && load_u32(file.data) == MAGIC; }

/* Returns the container's size. */
static uint32_t read_header(Job *job, Bytes file) {
    if (!container_is(file))
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "not a shader container: it does not start with the letters DXBC");
    if (file.size < HEADER_SIZE)
        job_fail(job, JOB_BAD_INPUT, word_at(0), "the container is cut short inside its header");
    unsigned version = load_u16(file.data + VERSION_AT);
    if (version != 1)
        job_fail(job, JOB_BAD_INPUT, word_at(VERSION_AT), "the container's version is %u, and only 1 exists", version);
    uint32_t size = load_u32(file.data + SIZE_AT);
    if (size > file.size)
        job_fail(job, JOB_BAD_INPUT, word_at(SIZE_AT), "the container is cut short: it has %u of its %u bytes",
                 (unsigned)file.size, size);
    uint32_t count = load_u32(file.data + COUNT_AT);
    if (HEADER_SIZE + (uint64_t)count * (4 + PART_HEADER_SIZE) > size)
        job_fail(job, JOB_BAD_INPUT, word_at(COUNT_AT), "a container of %u bytes has no room for %u parts", size,
                 count);
    return size;
}

static Part read_part(Job *job, Bytes bytes, uint32_t index) {
    uint32_t entry = HEADER_SIZE + 4 * index, offset = load_u32(bytes.data + entry);
    if (offset < HEADER_SIZE || offset > bytes.size - PART_HEADER_SIZE)
        job_fail(job, JOB_BAD_INPUT, word_at(entry), "part %u starts outside the container's contents", index);
    uint32_t tag = load_u32(bytes.data + offset), size = load_u32(bytes.data + offset + 4);
    if (size > bytes.size - PART_HEADER_SIZE - offset) {
        PartName name = part_name(tag);
        job_fail(job, JOB_BAD_INPUT, word_at(offset + 4), "the %s part runs past the end of the container", name.text);
    }
    return (Part){tag, {bytes.data + offset + PART_HEADER_SIZE, size}};
}

Container container_read(Job *job, Bytes file) {
    Bytes bytes = {file.data, read_header(job, file)};
    uint32_t count = load_u32(bytes.data + COUNT_AT);
    Part *parts = NEW_UNINITIALISED(&job->arena, Part, count);
    const uint8_t *end = bytes.data + HEADER_SIZE + 4 * count;
    bool tight = true;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = read_part(job, bytes, i);
        tight &= parts[i].data.data - end == PART_HEADER_SIZE;
        end = parts[i].data.data + parts[i].data.size;
    }
    return (Container){bytes, parts, count, tight && end == bytes.data + bytes.size};
}

const Part *container_find(const Container *container, uint32_t tag) {
    for (uint32_t i = 0; i < container->count; i++)
        if (container->parts[i].tag == tag) return &container->parts[i];
    return NULL;
}

PartName part_name(uint32_t tag) {
    PartName name = {0};
    for (int i = 0; i < 4; i++) {
        uint8_t letter = (uint8_t)(tag >> 8 * i);
        name.text[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return name;
}

Program program_read(Job *job, const Container *container, const Part *part) {
    const uint8_t *data = part->data.data;
    PartName name = part_name(part->tag);
    Span span = container_span(container, part->data);
    if (part->data.size < PROGRAM_HEADER_SIZE || load_u32(data + BITCODE_HEADER_AT) != PART_DXIL)
        job_fail(job, JOB_BAD_INPUT, span, "the %s part does not start with a program header", name.text);
    uint64_t start = (uint64_t)BITCODE_HEADER_AT + load_u32(data + 16), size = load_u32(data + 20);
    if (load_u32(data + 4) > part->data.size / 4 || start + size > part->data.size)
        job_fail(job, JOB_BAD_INPUT, span, "the program runs past the end of the %s part", name.text);
    return (Program){load_u16(data + 2), data[0], load_u32(data + 12), {data + start, (size_t)size}};
}

Bytes program_write(Arena *arena, Program program) {
    size_t size = (size_t)align_up(PROGRAM_HEADER_SIZE + program.bitcode.size, 4);
    uint8_t *data = arena_alloc(arena, size);
    store_u32(data + size - 4, 0);
    store_u32(data, program.stage << 16 | program.model);
    store_u32(data + 4, (uint32_t)(size / 4));
    store_u32(data + BITCODE_HEADER_AT, PART_DXIL);
    store_u32(data + 12, program.dxil_version);
    store_u32(data + 16, PROGRAM_HEADER_SIZE - BITCODE_HEADER_AT);
    store_u32(data + 20, (uint32_t)program.bitcode.size);
    if (program.bitcode.size) memcpy(data + PROGRAM_HEADER_SIZE, program.bitcode.data, program.bitcode.size);
    return (Bytes){data, size};
}

static Md5 start_container_hash(const Container *container) {
    Bytes bytes = container->bytes;
    return md5_start((Bytes){bytes.data + CONTAINER_HASHED_FROM, bytes.size - CONTAINER_HASHED_FROM});
}

static void finish_signing(const Container *container, Md5 *whole, Signing signing) {
    uint8_t *hash = (uint8_t *)container->bytes.data + CONTAINER_HASH_OFFSET;
    if (signing == SIGN_BYPASS)
        memset(hash, BYPASS_BYTE, MD5_SIZE);
    else
        md5_finish_container(whole, hash);
}

void container_sign(const Container *container, Signing signing) {
    Md5 whole = start_container_hash(container);
    finish_signing(container, &whole, signing);
}

void container_sign_patched(Job *job, const Container *container, Signing signing) {
    Md5 whole = start_container_hash(container);
    const Part *hash = container_find(container, PART_HASH), *dxil = container_find(container, PART_DXIL);
    if (hash && dxil && hash->data.size == HASH_PART_SIZE) {
        Md5 program = md5_start(program_read(job, container, dxil).bitcode);
        size_t before_hash = (size_t)(hash->data.data - whole.message.data);
        if (signing == SIGN_HASH) md5_advance_both(&whole, &program, MIN(before_hash, program.message.size));
        store_u32((uint8_t *)hash->data.data, 0); /* flags: the digest does not cover the source */
        md5_finish(&program, (uint8_t *)hash->data.data + 4);
    }
    finish_signing(container, &whole, signing);
}

static bool wants_digest(const Part *part) { return part->tag == PART_HASH && !part->data.size; }
static size_t written_size(const Part *part) { return wants_digest(part) ? HASH_PART_SIZE : part->data.size; }

static Part write_part(uint8_t *header, const Part *part) {
    size_t size = written_size(part);
    store_u32(header, part->tag);
    store_u32(header + 4, (uint32_t)size);
    if (part->data.size)
        memcpy(header + PART_HEADER_SIZE, part->data.data, size);
    else
        memset(header + PART_HEADER_SIZE, 0, size);
    return (Part){part->tag, {header + PART_HEADER_SIZE, size}};
}

Container container_write(Job *job, const Part *parts, uint32_t count, Signing signing) {
    size_t offset = HEADER_SIZE + 4 * (size_t)count, size = offset;
    for (uint32_t i = 0; i < count; i++) size += PART_HEADER_SIZE + written_size(&parts[i]);
    uint8_t *data = arena_alloc(&job->arena, size);
    store_u32(data, MAGIC);
    store_u32(data + VERSION_AT, 1);
    store_u32(data + SIZE_AT, (uint32_t)size);
    store_u32(data + COUNT_AT, count);
    Part *written = NEW_UNINITIALISED(&job->arena, Part, count);
    bool digest = false;
    for (uint32_t i = 0; i < count; i++) {
        store_u32(data + HEADER_SIZE + 4 * i, (uint32_t)offset);
        written[i] = write_part(data + offset, &parts[i]);
        offset += PART_HEADER_SIZE + written[i].data.size;
        digest |= wants_digest(&parts[i]);
    }
    Container container = {{data, size}, written, count, true};
    if (digest)
        container_sign_patched(job, &container, signing);
    else
        container_sign(&container, signing);
    return container;
}

static HashVerdict finish_checking(const Container *container, Md5 *whole) {
    const uint8_t *stored = container->bytes.data + CONTAINER_HASH_OFFSET;
    if (!memcmp(stored, stored + 1, MD5_SIZE - 1) && stored[0] <= PREVIEW_BYPASS_BYTE)
        return !stored[0] ? HASH_IS_ZERO : stored[0] == BYPASS_BYTE ? HASH_IS_BYPASS : HASH_IS_PREVIEW_BYPASS;
    uint8_t right[MD5_SIZE];
    md5_finish_container(whole, right);
    return memcmp(stored, right, MD5_SIZE) ? HASH_IS_WRONG : HASH_IS_RIGHT;
}

HashVerdict container_check_hash(const Container *container) {
    Md5 whole = start_container_hash(container);
    return finish_checking(container, &whole);
}

HashVerdict container_check_and_sign_copy(const Container *original, const Container *copy, Signing signing) {
    Md5 before = start_container_hash(original), after = start_container_hash(copy);
    md5_advance_both(&before, &after, MIN(before.message.size, after.message.size));
    finish_signing(copy, &after, signing);
    return finish_checking(original, &before);
}

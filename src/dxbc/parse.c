/* A container's parts to a program. */
#include "dxbc/program.h"

Str dxbc_part_text(Job *job, const Container *container, const Part *part, uint32_t offset) {
    enum { MAX_NAME = 4096 };
    size_t room = offset < part->data.size ? MIN(part->data.size - offset, MAX_NAME) : 0;
    const uint8_t *end = room ? memchr(part->data.data + offset, 0, room) : NULL;
    if (!end)
        job_fail(job, JOB_BAD_INPUT, container_span(container, part->data),
                 "a name in the %s part lies outside it, or is over %d bytes long", part_name(part->tag).text,
                 MAX_NAME);
    const uint8_t *start = part->data.data + offset;
    return (Str){(const char *)start, (uint32_t)(end - start)};
}

/* The three layouts differ by a stream before the common fields, and a precision after them. */
enum { ELEMENT_PLAIN = 24, ELEMENT_WITH_STREAM = 28, ELEMENT_WITH_PRECISION = 32 };

static DxbcElement read_element(Job *job, const Container *container, const Part *part, Bytes record) {
    const uint8_t *common = record.data + (record.size == ELEMENT_PLAIN ? 0 : 4);
    return (DxbcElement){
        .name = dxbc_part_text(job, container, part, load_u32(common)),
        .index = load_u32(common + 4),
        .system_value = load_u32(common + 8),
        .type = load_u32(common + 12),
        .register_index = load_u32(common + 16),
        .mask = common[20] & 15,
        .access_mask = common[21] & 15,
        .stream = record.size == ELEMENT_PLAIN ? 0 : load_u32(record.data),
        .precision = record.size == ELEMENT_WITH_PRECISION ? load_u32(common + 24) : PRECISION_FULL,
        .span = container_span(container, record),
    };
}

static DxbcSignature read_signature(Job *job, const Container *container, const Part *part, uint32_t element_size) {
    Bytes data = part->data;
    if (data.size < 8 || load_u32(data.data + 4) + (uint64_t)load_u32(data.data) * element_size > data.size)
        job_fail(job, JOB_BAD_INPUT, container_span(container, data), "the %s part is too short for its elements",
                 part_name(part->tag).text);
    DxbcSignature signature = {.count = load_u32(data.data), .present = true};
    signature.items = NEW_UNINITIALISED(&job->arena, DxbcElement, signature.count);
    const uint8_t *record = data.data + load_u32(data.data + 4);
    for (uint32_t i = 0; i < signature.count; i++, record += element_size)
        signature.items[i] = read_element(job, container, part, (Bytes){record, element_size});
    return signature;
}

static void read_signatures(Job *job, DxbcProgram *program) {
    static const struct {
        uint32_t tag;
        uint8_t kind, element_size;
    } layouts[] = {
        {PART_ISG1, SIG_INPUT, ELEMENT_WITH_PRECISION},  {PART_ISGN, SIG_INPUT, ELEMENT_PLAIN},
        {PART_OSG1, SIG_OUTPUT, ELEMENT_WITH_PRECISION}, {PART_OSG5, SIG_OUTPUT, ELEMENT_WITH_STREAM},
        {PART_OSGN, SIG_OUTPUT, ELEMENT_PLAIN},          {PART_PSG1, SIG_PATCH, ELEMENT_WITH_PRECISION},
        {PART_PCSG, SIG_PATCH, ELEMENT_PLAIN},
    };
    for (size_t i = 0; i < COUNT(layouts); i++) {
        const Part *part = container_find(&program->container, layouts[i].tag);
        DxbcSignature *signature = &program->signatures[layouts[i].kind];
        if (part && !signature->present)
            *signature = read_signature(job, &program->container, part, layouts[i].element_size);
    }
}

static void check_checksum(Job *job, const Container *container) {
    HashVerdict verdict = container_check_hash(container);
    if (verdict == HASH_IS_RIGHT || verdict == HASH_IS_BYPASS) return;
    diag_error(job, (Span){CONTAINER_HASH_OFFSET, CONTAINER_HASHED_FROM}, "the container's checksum is wrong");
    diag_help(job, "the file is damaged, was changed and not signed again, or calls HLSL's printf or abort");
    job_abandon(job, JOB_BAD_INPUT);
}

void dxbc_refuse_direct3d_9(Job *job, Bytes file) {
    if (file.size < 4 || load_u32(file.data) >> 16 < 0xFFFE) return;
    diag_error(job, (Span){0, 4}, "this is a Direct3D 9 shader (%cs_%u_%u), which has no DXIL form",
               file.data[2] == 0xFE ? 'v' : 'p', file.data[1], file.data[0]);
    diag_help(job, "compile its source for shader model 4.0 or later");
    job_abandon(job, JOB_BAD_INPUT);
}

const DxbcProgram *dxbc_parse(Job *job, Bytes file) {
    dxbc_refuse_direct3d_9(job, file);
    DxbcProgram *program = NEW(&job->arena, DxbcProgram);
    program->container = container_read(job, (Bytes){arena_copy(&job->arena, file.data, file.size), file.size});
    const Container *container = &program->container;
    check_checksum(job, container);
    const Part *code = container_find(container, PART_SHEX), *features = container_find(container, PART_SFI0);
    if (!code) code = container_find(container, PART_SHDR);
    if (!code) job_fail(job, JOB_BAD_INPUT, (Span){0, 4}, "the container holds no shader: no SHEX, SHDR or DXIL part");
    if (features && features->data.size >= 8) program->features = load_u64(features->data.data);
    dxbc_decode(job, program, code->data, container_span(container, code->data).start);
    read_signatures(job, program);
    return program;
}

Stage dxbc_stage(const DxbcProgram *program) { return program->stage; }

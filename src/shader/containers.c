#include "shader/containers.h"

#include "bitcode/bitcode.h"
#include "shader/parts.h"

bool part_is_program(const Part *part) {
    enum { MAGIC_AT = 8 };
    if (part->tag == PART_STAT)
        return part->data.size >= MAGIC_AT + 4 && load_u32(part->data.data + MAGIC_AT) == PART_DXIL;
    return part->tag == PART_DXIL || part->tag == PART_ILDB;
}

Module *module_from_part(Job *job, const Container *container, const Part *part) {
    Bytes bitcode = program_read(job, container, part).bitcode;
    return bitcode_read(job, bitcode, container_span(container, bitcode).start);
}

Shader *shader_from_part(Job *job, const Container *container, const Part *part) {
    return shader_read(module_from_part(job, container, part));
}

Shader *shader_from_container(Job *job, const Container *container) {
    const Part *program = container_find(container, PART_DXIL);
    if (!program) {
        diag_error(job, NO_SPAN, "the container has no DXIL part");
        if (container_find(container, PART_SHEX) || container_find(container, PART_SHDR))
            diag_help(job, "it holds DXBC, which cannot share a pipeline with DXIL: convert it with `dxilc compile`");
        job_abandon(job, JOB_BAD_INPUT);
    }
    Shader *shader = shader_from_part(job, container, program);
    const Part *root_signature = container_find(container, PART_RTS0), *runtime = container_find(container, PART_RDAT);
    if (root_signature) shader->root_signature = root_signature->data;
    if (runtime && !read_runtime_subobjects(shader, runtime->data))
        job_fail(job, JOB_BAD_INPUT, container_span(container, runtime->data), "the RDAT part is damaged");
    return shader;
}

/* The order of the checks, for each way in. */
#include "validate/validate.h"

#include "shader/containers.h"
#include "validate/validator.h"

static bool is_clean(const Validator *v) { return !v->findings.count; }

static bool check_llvm_rules(Validator *v, Module *m, bool was_read) {
    *v = (Validator){.findings = {.job = m->job, .m = m}, .arena = m->arena, .m = m, .was_read = was_read};
    check_symbols(v);
    check_ssa(v);
    return is_clean(v);
}

static bool check_dxil_rules(Validator *v, Shader *shader) {
    v->shader = shader;
    check_versions(v);
    if (v->was_read) check_named_metadata(v);
    if (v->was_read) check_annotations(v);
    check_entries(v);
    check_resources(v);
    check_globals(v);
    check_functions(v);
    check_call_graph(v);
    check_shared_memory(v);
    VEC_EACH (Body *, body, &v->bodies) {
        v->body = *body;
        check_instructions(v);
        check_control_flow(v);
    }
    /* What follows rests on knowing what each operation reads, writes and needs. */
    if (v->has_malformed_operation) return false;
    check_signatures(v);
    check_compatibility(v);
    if (v->was_read) check_flags(v);
    return is_clean(v);
}

bool validate_shader(Shader *shader) {
    Validator v;
    if (!check_llvm_rules(&v, shader->m, false) || !check_dxil_rules(&v, shader)) return false;
    look_at(&v, (Place){0});
    if (shader->root_signature.size) check_root_signature_part(&v.findings, shader->root_signature, shader);
    return is_clean(&v);
}

/* NULL, after a finding, if the container cannot hold a program. */
static const Part *find_program(Findings *findings, const Container *container) {
    const Part *part = container_find(container, PART_DXIL);
    bool is_dxbc = container_find(container, PART_SHEX) || container_find(container, PART_SHDR);
    if (!part)
        report(findings, "Container.PartMissing", "the DXIL part is missing%s", is_dxbc ? ": this is DXBC" : "");
    else if (!container->tight)
        report(findings, "Container.ContentInvalid", "the parts must follow each other without gaps, up to the end");
    return findings->count ? NULL : part;
}

/* The module with debug information need only be readable. */
static bool check_debug_module(Job *job, const Container *container, const Part *debug) {
    Findings findings = {.job = job, .at.span = container_span(container, debug->data)};
    const Module *m = module_from_part(job, container, debug);
    if (!is_data_layout(m->data_layout)) report(&findings, "Bitcode.Valid", "the ILDB part's data layout is damaged");
    check_debug_version(&findings, m);
    return !findings.count;
}

static bool check_bitcode(Validator *v, Job *job, const Container *container, const Part *program) {
    const Part *debug = container_find(container, PART_ILDB);
    if (debug && !check_debug_module(job, container, debug)) return false;
    return check_llvm_rules(v, module_from_part(job, container, program), true);
}

static void check_hash_of(Findings *findings, const Container *container) {
    findings->at = (Place){.span = {CONTAINER_HASH_OFFSET, CONTAINER_HASHED_FROM}};
    HashVerdict verdict = container_check_hash(container);
    if (verdict == HASH_IS_BYPASS || verdict == HASH_IS_PREVIEW_BYPASS)
        diag_warning(findings->job, findings->at.span, "the container has a bypass hash, which older runtimes refuse");
    else if (verdict != HASH_IS_RIGHT)
        report(findings, "Container.Hash",
               verdict == HASH_IS_ZERO ? "the container is not signed"
                                       : "the hash is not that of the container's bytes");
}

Shader *validate_and_read(Job *job, Bytes bytes, bool check_hash) {
    Findings findings = {.job = job};
    Container container = container_read(job, bytes);
    const Part *program = find_program(&findings, &container);
    Validator v;
    if (!program || !check_bitcode(&v, job, &container, program)) return NULL;
    Shader *shader = shader_read(v.m);
    if (!check_dxil_rules(&v, shader)) return NULL;
    check_directory(&findings, &container, shader->stage);
    if (!findings.count) check_parts(&findings, &container, shader);
    if (check_hash) check_hash_of(&findings, &container);
    return findings.count ? NULL : shader;
}

static bool check_lone_root_signature(Findings *findings, const Container *container, bool check_hash) {
    check_root_signature_part(findings, container->parts[0].data, NULL);
    if (check_hash) check_hash_of(findings, container);
    return !findings->count;
}

bool validate_container(Job *job, Bytes bytes, ValidationLevel level, bool check_hash) {
    Findings findings = {.job = job};
    Container container = container_read(job, bytes);
    if (container.count == 1 && container.parts[0].tag == PART_RTS0)
        return level != VALIDATE_FULL || check_lone_root_signature(&findings, &container, check_hash);
    if (level == VALIDATE_FULL) return validate_and_read(job, bytes, check_hash) != NULL;
    const Part *program = find_program(&findings, &container);
    if (program) check_directory(&findings, &container, program_read(job, &container, program).stage);
    Validator v;
    return !findings.count && (level == VALIDATE_CONTAINER || check_bitcode(&v, job, &container, program));
}

/* Takes the fixture's shader through the validator, in memory and as a container. */
#ifndef DXILC_TESTS_RULES_VERDICTS_H
#define DXILC_TESTS_RULES_VERDICTS_H

#include "fixture.h"

#include "bitcode/bitcode.h"
#include "container/container.h"
#include "shader/derive.h"
#include "validate/validate.h"

#include <cmocka.h>

static VEC(Part) parts;
static Bytes packed;
static unsigned wrong_verdicts;

static bool is_described(void) { return md_find_named(&m->metadata, STR("dx.version")); }

/* Writes the metadata, for a case that then spoils it. */
static void describe(void) {
    close_blocks();
    write_metadata(shader);
}

/* Writes the whole container of a valid shader, for a case that then spoils `parts`. */
static void pack(void) {
    close_blocks();
    shader->flags |= shader_derived_flags(shader);
    if (!shader_is_library(shader) && shader->stage != STAGE_COMPUTE) shader->view_id_state = derive_dependence(shader);
    if (!is_described()) describe();
    Container container = container_read(&job, shader_write_container(shader));
    for (uint32_t i = 0; i < container.count; i++) VEC_PUSH(m->arena, &parts, container.parts[i]);
}

static Part *part(uint32_t tag) {
    Part *found = parts.items;
    while (found->tag != tag) found++;
    return found;
}

static uint8_t *part_bytes(uint32_t tag) { return (uint8_t *)part(tag)->data.data; }
static void add_part(Part added) { VEC_PUSH(m->arena, &parts, added); }

static Part program_part(uint32_t tag) {
    Program program = {shader->stage, shader->model, 0x100 | (shader->model & 15), bitcode_write(m).bytes};
    return (Part){tag, program_write(m->arena, program)};
}

static void seal(void) { packed = container_write(&job, parts.items, parts.count, SIGN_HASH).bytes; }

static void check_in_memory(Job *unused, void *nothing) {
    (void)unused, (void)nothing;
    validate_shader(shader);
}

static void check_container(Job *unused, void *nothing) {
    (void)unused, (void)nothing;
    validate_container(&job, packed, VALIDATE_FULL, true);
}

/* A `rule` of NULL expects no finding at all. */
static void expect(void (*check)(Job *, void *), const char *rule, const char *place) {
    job_run(&job, check, NULL);
    bool is_right = !rule && job.status == JOB_OK;
    VEC_EACH (const Diagnostic, found, &job.diagnostics) is_right |= rule && found->rule && !strcmp(found->rule, rule);
    if (!is_right) {
        wrong_verdicts++;
        print_error("%s: %s, expected %s\n", place, check == check_container ? "as a container" : "in memory",
                    rule ? rule : "no finding");
        VEC_EACH (const Diagnostic, found, &job.diagnostics)
            if (found->rule) print_error("    %s: %s\n", found->rule, found->message);
    }
    job.diagnostics.count = job.error_count = 0;
    job.status = JOB_OK;
}

enum { IN_MEMORY = 1, AS_CONTAINER = 2 };

/* A module's rules come before those of the parts, so the container of a spoilt module needs no other part. */
static void judge(const char *rule, unsigned ways, const char *place) {
    close_blocks();
    if (ways & IN_MEMORY) expect(check_in_memory, rule, place);
    if (ways & AS_CONTAINER) {
        if (!rule && !parts.count) pack();
        if (!is_described()) describe();
        if (!parts.count) add_part(program_part(PART_DXIL));
        if (!packed.size) seal();
        expect(check_container, rule, place);
    }
    memset(&parts, 0, sizeof parts);
    packed = (Bytes){0};
}

#define AS_TEXT(x) #x
#define PLACE(line) __FILE__ ":" AS_TEXT(line)

/* Each case gives the stage, the minor number of the model, and expressions that change the shader. */
#define CASE(rule, ways, stage, minor, ...) \
    (start(STAGE_##stage, 0x60 + (minor)), __VA_ARGS__, judge(rule, ways, PLACE(__LINE__)))

#define ACCEPTED(...) CASE(NULL, IN_MEMORY | AS_CONTAINER, __VA_ARGS__)
#define REFUSED(rule, ...) CASE(rule, IN_MEMORY | AS_CONTAINER, __VA_ARGS__)
#define REFUSED_IN_MEMORY(rule, ...) CASE(rule, IN_MEMORY, __VA_ARGS__)
#define REFUSED_IN_FILE(rule, ...) CASE(rule, AS_CONTAINER, __VA_ARGS__)
#define AS_IT_IS (void)0

#endif

/* For each rule of the validator, a shader that breaks it; and valid ones at the edges of many. */
#include "rules/declarations.h"
#include "rules/entries.h"
#include "rules/files.h"
#include "rules/instructions.h"
#include "rules/operations.h"

typedef struct {
    void (*judge_cases)(void);
} Group;

static void run_group(void **state) {
    wrong_verdicts = 0;
    ((const Group *)*state)->judge_cases();
    arena_release(&job.arena);
    assert_int_equal(wrong_verdicts, 0);
}

#define GROUP(cases)                                                                \
    {                                                                               \
        .name = #cases, .test_func = run_group, .initial_state = &(Group) { cases } \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        GROUP(every_stage_starts_valid),
        GROUP(groups_and_waves),
        GROUP(tessellation),
        GROUP(geometry_and_meshes),
        GROUP(single_elements),
        GROUP(whole_signatures),
        GROUP(resources),
        GROUP(globals_and_types),
        GROUP(functions),
        GROUP(shared_code_has_a_limit),
        GROUP(calls_suit_their_entry),
        GROUP(llvm_rules),
        GROUP(plain_instructions),
        GROUP(control_flow),
        GROUP(mesh_pipelines),
        GROUP(any_operation),
        GROUP(handles),
        GROUP(sampling),
        GROUP(texels),
        GROUP(buffers),
        GROUP(odd_flags),
        GROUP(stage_operations),
        GROUP(barriers_and_ids),
        GROUP(ray_operations),
        GROUP(attachments),
        GROUP(versions_and_tags),
        GROUP(buffer_layouts),
        GROUP(container_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Compiling the stages of a pipeline together. Each is compiled against the finished container of the next. */
#include "dxilc/pipeline.h"
#include "api/compile.h"
#include "shader/containers.h"

enum { MAX_STAGES = 5 };
enum { POSITION_FLAGS = DXILC_FLIP_Y | DXILC_FLIP_Z | DXILC_DEPTH_FROM_MINUS_W | DXILC_VIEW_INDEX_AS_LAYER };

typedef struct {
    const dxilc_pipeline_stage *stages;
    size_t count;
    size_t index;               /* of the stage to compile */
    const dxilc_result *next;   /* of the stage after it, or NULL */
    uint32_t next_stage;        /* dxilc_stage of that one */
    dxilc_bytes root_signature; /* the generated one, once it is known */
} Pipeline;

/* A `next` of DXILC_STAGE_ANY stands for the pipeline's end. */
static void check_order(Job *job, uint32_t stage, uint32_t next) {
    if (!next && (stage == DXILC_STAGE_HULL || stage == DXILC_STAGE_AMPLIFICATION))
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "a pipeline cannot end with its %s stage", dxilc_stage_name(stage));
    if (next && !stage_can_follow((Stage)(next - 1), (Stage)(stage - 1)))
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "in a pipeline, the %s stage cannot come directly before the %s stage",
                 dxilc_stage_name(stage), dxilc_stage_name(next));
}

static void compile_stage(Call *call, void *data) {
    Pipeline *pipeline = data;
    Selection selection = call_select(call, pipeline->stages[pipeline->index].module);
    selection.pipeline = pipeline->stages;
    selection.stage_count = pipeline->count;
    uint32_t stage = selection.module->entry_points[selection.entry].stage;
    check_order(&call->job, stage, pipeline->next_stage);
    if (call->options->output != DXILC_OUTPUT_CONTAINER)
        job_fail(&call->job, JOB_BAD_OPTIONS, NO_SPAN, "the stages of a pipeline can only be written as containers");

    dxilc_options *options = COPY_ARRAY(&call->job.arena, dxilc_options, call->options, 1);
    if (pipeline->next) {
        options->next_stage = (dxilc_bytes){pipeline->next->data, pipeline->next->size};
        call->next_stage = NULL; /* all the stages are linked at the end */
    }
    if (pipeline->next && pipeline->next_stage != DXILC_STAGE_PIXEL) options->flags &= ~(uint32_t)POSITION_FLAGS;
    if (pipeline->root_signature.size) options->root_signature = pipeline->root_signature;
    options->flags &= ~(uint32_t)DXILC_GENERATE_ROOT_SIGNATURE;
    call->options = options;
    selection.module->kind->compile(call, &selection);
    pipeline->next_stage = stage;
}

static dxilc_status compile_stages(Pipeline pipeline, dxilc_result **results) {
    dxilc_status status = DXILC_OK;
    for (size_t i = pipeline.count; i-- > 0 && status == DXILC_OK;) {
        pipeline.index = i;
        status = call_run(NULL, 0, pipeline.stages[i].options, compile_stage, &pipeline, &results[i]);
        pipeline.next = results[i];
    }
    return status;
}

static void discard(size_t count, dxilc_result **results) {
    for (size_t i = 0; i < count; i++) {
        dxilc_result_free(results[i]);
        results[i] = NULL;
    }
}

typedef dxilc_status PipelineCall(const dxilc_container *, size_t, const dxilc_options *, dxilc_result **);

/* Gives the compiled stages to a call that takes them all. If that fails, its result replaces theirs. */
static dxilc_status pass_on(const Pipeline *pipeline, dxilc_result **results, PipelineCall *call, dxilc_result **out) {
    dxilc_container containers[MAX_STAGES]; /* check_order lets no more through */
    for (size_t i = 0; i < pipeline->count; i++)
        containers[i] = (dxilc_container){NULL, results[i]->data, results[i]->size};
    dxilc_status status = call(containers, pipeline->count, pipeline->stages->options, out);
    if (status == DXILC_OK) return status;
    discard(pipeline->count, results);
    results[0] = *out;
    *out = NULL;
    return status;
}

/* One root signature must fit all the stages, so it is known only when they have been compiled once. */
static dxilc_status compile_again_with_root_signature(Pipeline pipeline, dxilc_result **results) {
    dxilc_result *signature;
    dxilc_status status = pass_on(&pipeline, results, dxilc_create_root_signature, &signature);
    if (status != DXILC_OK) return status;
    discard(pipeline.count, results);
    pipeline.root_signature = (dxilc_bytes){signature->data, signature->size};
    status = compile_stages(pipeline, results);
    dxilc_result_free(signature);
    return status;
}

dxilc_status dxilc_compile_pipeline(const dxilc_pipeline_stage *stages, size_t count, dxilc_result **results) {
    for (size_t i = 0; i < count; i++) results[i] = NULL;
    Pipeline pipeline = {.stages = stages, .count = count};
    dxilc_status status = compile_stages(pipeline, results);
    const dxilc_options *first = count && status == DXILC_OK ? stages->options : NULL;
    if (first && first->flags & DXILC_GENERATE_ROOT_SIGNATURE)
        status = compile_again_with_root_signature(pipeline, results);
    dxilc_result *verdict = NULL;
    if (status == DXILC_OK && count > 1) status = pass_on(&pipeline, results, dxilc_link, &verdict);
    dxilc_result_free(verdict);
    return status;
}

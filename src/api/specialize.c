/* Sets open overrides in a finished container. */
#include "api/call.h"
#include "dxilc/pipeline.h"
#include "shader/open_overrides.h"

#include <math.h>

/* As WebGPU converts a pipeline constant: an integer drops its fraction, and nothing may be out of range. */
static bool convert(const Override *override, double value, uint64_t *bits) {
    unsigned width = type_bits(override->type);
    if (!isfinite(value)) return false;
    if (width == 1) {
        *bits = value != 0;
        return true;
    }
    if (type_is_float(override->type)) {
        *bits = float_bits(value, width);
        return isfinite(float_from_bits(*bits, width));
    }
    double whole = trunc(value), end = ldexp(1, (int)width - override->is_signed);
    if (whole >= end || whole < (override->is_signed ? -end : 0)) return false;
    *bits = whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
    return true;
}

typedef struct {
    OpenOverrides table;
    StrMap by_name; /* these two hold 1 + an index into the table */
    IntMap by_id;
} Lookup;

static Lookup index_overrides(Job *job, const Container *container) {
    Lookup lookup = {.table = open_overrides_read(job, container)};
    for (uint32_t i = 0; i < lookup.table.count; i++) {
        const Override *override = &lookup.table.items[i].override;
        if (override->name.size) str_map_set(&job->arena, &lookup.by_name, override->name, i + 1);
        if (override->has_id) int_map_set(&job->arena, &lookup.by_id, override->id, i + 1);
    }
    return lookup;
}

static void set_override(Job *job, const Lookup *lookup, uint8_t *container, const dxilc_override *given) {
    uint32_t found =
        given->name ? str_map_get(&lookup->by_name, str_from(given->name)) : int_map_get(&lookup->by_id, given->id);
    const OpenOverride *open = found ? &lookup->table.items[found - 1] : NULL;
    uint64_t bits = given->bits;
    if (open && (given->flags & DXILC_OVERRIDE_BITS || convert(&open->override, given->value, &bits))) {
        open_override_set(container, open, bits);
        return;
    }
    const char *name = given->name ? given->name : str_format(&job->arena, "%u", given->id).data;
    if (open) {
        diag_error(job, NO_SPAN, "the value for override '%s' does not fit its type, %s", name,
                   override_type_name(&job->arena, &open->override));
        return;
    }
    diag_error(job, NO_SPAN, "override '%s' is not open in this container", name);
    diag_help(job, "compile with it open. One that the shader does not use cannot be, nor one that decides a size or a "
                   "literal operand; the reflection lists the open ones");
}

static void sign_again(Call *call, const Container *patched) {
    Job *job = &call->job;
    Signing signing = signing_of(call->options);
    bool checks = call->options->validation == DXILC_VALIDATE_FULL;
    Container original = container_read(job, call->input);
    if (checks && container_check_and_sign_copy(&original, patched, signing) == HASH_IS_WRONG)
        job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the container's hash is wrong, so it has been damaged or changed");
    if (!checks || container_find(patched, PART_HASH)) container_sign_patched(job, patched, signing);
}

static void specialize(Call *call, void *data) {
    (void)data;
    Job *job = &call->job;
    const dxilc_options *options = call->options;
    uint8_t *bytes = arena_copy(&job->arena, call->input.data, call->input.size);
    Container container = container_read(job, (Bytes){bytes, call->input.size});
    if (!container_find(&container, PART_DXIL)) job_fail(job, JOB_BAD_INPUT, NO_SPAN, "the container has no DXIL part");
    Lookup lookup = index_overrides(job, &container);
    for (size_t i = 0; i < options->override_count; i++)
        if (!(options->overrides[i].flags & DXILC_OVERRIDE_NO_VALUE))
            set_override(job, &lookup, bytes, &options->overrides[i]);
    job_require_no_errors(job);
    sign_again(call, &container);
    call->output = container.bytes;
}

dxilc_status dxilc_specialize(const void *container, size_t size, const dxilc_options *options, dxilc_result **result) {
    return call_run(container, size, options, specialize, NULL, result);
}

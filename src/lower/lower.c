#include "lower/lower.h"

#include "lower/memory.h"
#include "lower/rows.h"
#include "opt/opt.h"

Lower *lower_new(Shader *shader, Entry *entry, unsigned safety) {
    Module *m = shader->m;
    Lower *l = NEW_UNINITIALISED(m->arena, Lower, 1);
    *l = (Lower){.job = m->job,
                 .arena = m->arena,
                 .m = m,
                 .shader = shader,
                 .entry = entry,
                 .options = shader->options,
                 .safety = safety};
    return l;
}

void lower_set_workgroup_size(Lower *l, const uint32_t size[3], Span span) {

    Entry *entry = l->entry;
    uint32_t most = entry->stage == STAGE_COMPUTE ? MAX_THREADS : MAX_MESH_THREADS;
    if (!threads_fit(size, entry->stage))
        job_fail(l->job, JOB_UNSUPPORTED, span,
                 "the workgroup size is %u x %u x %u, and Direct3D 12 allows %u invocations, %u of them in z", size[0],
                 size[1], size[2], most, most == MAX_THREADS ? MAX_THREADS_IN_Z : most);
    memcpy(entry->threads, size, sizeof entry->threads);
    memcpy(entry->function->thread_group, size, sizeof entry->threads);
}

void lower_finish(Lower *l) {
    if (l->options->phase_done) l->options->phase_done(l->options->phase_user, "lower");
    optimise(l->m);
    if (l->has_unclamped_rows) buffer_settle_rows(l);
    if (l->entry->stage == STAGE_PIXEL) settle_fragment_inputs(l);
    place_rows(l);
}

_Noreturn void lower_unsupported(Lower *l, const char *what) {
    job_fail(l->job, JOB_UNSUPPORTED, l->b->span, "%s has no form in DXIL", what);
}

_Noreturn void lower_fail_work_limit(Lower *l) {
    job_fail(l->job, JOB_BAD_INPUT, l->b->span,
             "with every call inlined, the entry point is past the limit of %d numbers computed or copied",
             MAX_SCALARS_HANDLED);
}

CountedLoop lower_begin_loop(Lower *l, Value first, Value end, Value step) {
    CountedLoop loop = {.end = end, .step = step, .counter = ir_new_var(l->b, TY_I32)};
    ir_write(l->b, loop.counter, first);
    loop.header = ir_begin_loop(l->b);
    loop.index = ir_read(l->b, loop.counter);
    return loop;
}

void lower_end_loop(Lower *l, const CountedLoop *loop) {
    Value next = ir_add(l->b, loop->index, loop->step);
    ir_write(l->b, loop->counter, next);
    BlockId after = ir_new_block(l->b);
    ir_branch(l->b, ir_compare(l->b, ICMP_ULT, next, loop->end), loop->header, after);
    ir_end_loop(l->b);
    ir_start_block(l->b, after);
}

BlockId lower_begin_if(Lower *l, Value condition) {
    BlockId body = ir_new_block(l->b);
    BlockId after = ir_new_block(l->b);
    ir_branch(l->b, condition, body, after);
    ir_start_block(l->b, body);
    return after;
}

Value lower_resize(Lower *l, Value x, TypeId type, bool is_signed) {
    TypeId from = ir_type_of(l->m, x);
    if (from == type) return x;
    return ir_cast(l->b, type_bits(type) < type_bits(from) ? OP_TRUNC : is_signed ? OP_SEXT : OP_ZEXT, x, type);
}

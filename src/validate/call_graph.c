/* Rules about all that a function calls: no recursion, and a limit on groupshared memory. */
#include "validate/validator.h"

typedef struct {
    Body *body;
    uint32_t next_callee;
} Frame;

typedef VEC(Frame) CallPath;

static void enter(Validator *v, CallPath *path, Body *body) {
    body->searched = body->on_call_path = true;
    VEC_PUSH(v->arena, path, (Frame){body, 0});
}

static void search_for_recursion(Validator *v, CallPath *path, Body *root) {
    if (root->searched) return;
    if (!root->callees.count)
        root->searched = true;
    else
        enter(v, path, root);
    while (path->count) {
        Frame *frame = &VEC_LAST(path);
        if (frame->next_callee == frame->body->callees.count) {
            VEC_POP(path).body->on_call_path = false;
            continue;
        }
        Body *callee = frame->body->callees.items[frame->next_callee++];
        if (callee->on_call_path) {
            look_at(v, (Place){.function = callee->function});
            REPORT(v, "Flow.NoRecursion", "the function calls itself, directly or through others");
        } else if (!callee->searched) {
            enter(v, path, callee);
        }
    }
}

static bool is_root(const Validator *v, const Body *body) {
    const IrSymbol *symbol = &body->function->symbol;
    if (!shader_is_library(v->shader)) return body->entry;
    return (symbol->linkage != LINKAGE_INTERNAL && symbol->linkage != LINKAGE_PRIVATE) ||
           v->marks[symbol->value] & (MARK_USED_BY_INSTRUCTION | MARK_USED_BY_CONSTANT);
}

void check_call_graph(Validator *v) {
    CallPath path = {0};
    VEC_EACH (Body *, body, &v->bodies)
        if (is_root(v, *body)) search_for_recursion(v, &path, *body);
    VEC_EACH (Body *, body, &v->bodies) (*body)->is_entered = (*body)->searched;
    VEC_EACH (Body *, body, &v->bodies)
        if ((*body)->hulls) search_for_recursion(v, &path, *body);
}

void repeat_for_entry(Validator *v, uint32_t steps) {
    enum { MAX_REPEATED_STEPS = 1 << 25 };
    v->repeated_steps += steps;
    if (v->repeated_steps > MAX_REPEATED_STEPS)
        job_fail(v->m->job, JOB_BAD_INPUT, NO_SPAN,
                 "the entry points share too much code: counted once for each, it is past the limit of %d calls and "
                 "accesses",
                 MAX_REPEATED_STEPS);
}

static uint32_t shared_memory_limit(const Body *root) {
    if (!root->entry || !stage_has_groups(root->stage)) return 0;
    return root->stage == STAGE_MESH ? 28 * 1024 : 32 * 1024;
}

/* The bytes that the function uses with all that it calls. The place is left at the use that passed `limit`. */
static uint64_t measure_shared_memory(Validator *v, BodyList *pending, Body *root, uint32_t limit) {
    uint32_t visit = root->visit = ++v->last_number;
    uint64_t size = 0;
    VEC_PUSH(v->arena, pending, root);
    while (pending->count) {
        const Body *body = VEC_POP(pending);
        repeat_for_entry(v, body->shared_uses.count + body->callees.count);
        VEC_EACH (const SharedUse, use, &body->shared_uses) {
            if (v->numbers[use->global] == visit) continue;
            v->numbers[use->global] = visit;
            if (size <= limit) look_at(v, (Place){.function = body->function, .instruction = use->first_user});
            size += shader_type_size(v->shader, ir_inst(v->m, use->global)->global->type);
        }
        VEC_EACH (Body *, callee, &body->callees) {
            if ((*callee)->visit != visit) VEC_PUSH(v->arena, pending, *callee);
            (*callee)->visit = visit;
        }
    }
    return size;
}

void check_shared_memory(Validator *v) {
    bool is_used = false;
    VEC_EACH (Body *, body, &v->bodies) is_used |= (*body)->shared_uses.count != 0;
    if (!is_used) return;
    BodyList pending = {0};
    VEC_EACH (Body *, root, &v->bodies) {
        if (!(*root)->entry && !(*root)->hulls) continue;
        uint32_t limit = shared_memory_limit(*root);
        uint64_t size = measure_shared_memory(v, &pending, *root, limit);
        if (size <= limit) continue;
        const char *name = SHOWN(v, (*root)->function->symbol.name);
        if (limit)
            REPORT(v, "Sm.MaxTGSMSizeOnEntry", "'%s' uses %u bytes of groupshared memory; the most is %u", name,
                   (uint32_t)MIN(size, UINT32_MAX), limit);
        else
            REPORT(v, "Sm.TGSMUnsupported", "'%s' runs in no group, so it has no groupshared memory", name);
    }
}

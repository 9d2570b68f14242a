/* A depth-first walk of what declarations name, with a stack of its own, since the chains have no limit. */
#include "wgsl/checker.h"

typedef struct {
    WgslDecl *decl;
    uint32_t next; /* of its dependencies */
} Visit;

typedef VEC(Visit) Path;

static uint32_t dependency_count(const WgslDecl *decl, bool by_calls) {
    return by_calls ? decl->global->uses.count : decl->global->mention_count;
}

static WgslDecl *dependency(const Checker *c, const WgslDecl *decl, uint32_t index, bool by_calls) {
    if (!by_calls) return c->syntax.mentions.items[decl->global->first_mention + index]->decl;
    WgslDecl *used = decl->global->uses.items[index];
    return used->kind == WGSL_DECL_FUNCTION ? used : NULL;
}

_Noreturn static void refuse_cycle(Checker *c, const Path *path, const WgslDecl *first, bool by_calls) {
    enum { MOST_NOTES = 20 };
    const char *verb = by_calls ? "calls" : "depends on";
    diag_error(c->job, first->span, "'%.*s' %s itself", STR_ARG(first->name), verb);
    if (by_calls) diag_help(c->job, "WGSL has no recursion; use a loop");
    assert(path->items);
    uint32_t start = path->count - 1;
    while (path->items[start].decl != first) start--;
    for (uint32_t i = start; i < MIN(path->count, start + MOST_NOTES) && start + 1 < path->count; i++) {
        const WgslDecl *user = path->items[i].decl, *used = i + 1 < path->count ? path->items[i + 1].decl : first;
        diag_note(c->job, user->span, "'%.*s' %s '%.*s'", STR_ARG(user->name), verb, STR_ARG(used->name));
    }
    job_abandon(c->job, JOB_BAD_INPUT);
}

void order_declarations(Checker *c, WgslDecl **decls, uint32_t count, bool by_calls) {
    const uint8_t started = by_calls ? 3 : 1, finished = started + 1;
    WgslDecl **roots = COPY_ARRAY(c->arena, WgslDecl *, decls, count);
    Path path = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (WgslDecl *next = roots[i];;) {
            if (next && next->global->progress == started) refuse_cycle(c, &path, next, by_calls);
            if (next && next->global->progress < started) {
                next->global->progress = started;
                VEC_PUSH(c->arena, &path, (Visit){next, 0});
            }
            if (!path.count) break;
            Visit *top = &VEC_LAST(&path);
            if (top->next < dependency_count(top->decl, by_calls)) {
                next = dependency(c, top->decl, top->next++, by_calls);
                continue;
            }
            top->decl->global->progress = finished;
            *decls++ = VEC_POP(&path).decl;
            next = NULL;
        }
    }
}

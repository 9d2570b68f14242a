#include "wgsl/static_use.h"

static void add(Arena *arena, WgslStaticUse *use, const WgslDecl *decl) {
    if (use->is_used[decl->global->id]) return;
    use->is_used[decl->global->id] = true;
    VEC_PUSH(arena, &use->decls, decl);
}

void wgsl_find_static_use(Arena *arena, const WgslModule *module, const WgslEntryPoint *entry, WgslStaticUse *use) {
    if (!use->is_used) use->is_used = NEW_ARRAY(arena, bool, module->global_count);
    while (use->decls.count) use->is_used[VEC_POP(&use->decls)->global->id] = false;
    add(arena, use, entry->function->decl);
    for (uint32_t i = 0; i < use->decls.count; i++) {
        const WgslGlobal *user = use->decls.items[i]->global;
        use->steps += user->uses.count;
        VEC_EACH (WgslDecl *, used, &user->uses) add(arena, use, *used);
    }
}

/* The declarations that an entry point reaches. */
#ifndef DXILC_WGSL_STATIC_USE_H
#define DXILC_WGSL_STATIC_USE_H

#include "wgsl/wgsl.h"

/* All zero is ready for use. It may be used again, for another entry point of the same module. */
typedef struct {
    VEC(const WgslDecl *) decls; /* the entry point's function first */
    bool *is_used;               /* by WgslGlobal.id */
    uint32_t steps;              /* the uses that were followed, for all entry points so far */
} WgslStaticUse;

void wgsl_find_static_use(Arena *arena, const WgslModule *module, const WgslEntryPoint *entry, WgslStaticUse *use);

#endif

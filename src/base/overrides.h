/* A caller may name one override twice: by its name, and by its id. */
#ifndef DXILC_BASE_OVERRIDES_H
#define DXILC_BASE_OVERRIDES_H

#include "base/arena.h"
#include "dxilc/options.h"

/* The later value wins, and either can open the override. `earlier` may be NULL. */
static inline const dxilc_override *override_joined(Arena *arena, const dxilc_override *earlier,
                                                    const dxilc_override *later) {
    if (!earlier) return later;
    const dxilc_override *valued = later->flags & DXILC_OVERRIDE_NO_VALUE ? earlier : later;
    dxilc_override *joined = COPY_ARRAY(arena, dxilc_override, valued, 1);
    joined->flags |= (earlier->flags | later->flags) & DXILC_OVERRIDE_OPEN;
    return joined;
}

#endif

/* From finished containers to a pipeline: linkage, root signatures and specialisation. */
#ifndef DXILC_PIPELINE_H
#define DXILC_PIPELINE_H

#include "dxilc.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dxilc_container {
    const char *name; /* what messages call it; NULL names it by its stage */
    const void *data;
    size_t size;
} dxilc_container;

/* Checks DXIL from any compiler, in any order, as Direct3D 12 does when it creates a pipeline: that the stages can
 * follow one another, and that each input has its output. If the options have a `root_signature`, or the containers
 * carry one, each stage is checked against that too. Every fault is a diagnostic; there is no output. */
DXILC_API dxilc_status dxilc_link(const dxilc_container *stages, size_t count, const dxilc_options *options,
                                  dxilc_result **result);

/* Gives a root signature that fits all these shaders, ready for ID3D12Device::CreateRootSignature. The result's
 * reflection has the `root_slots` that tell where to bind what.
 *
 * Immediates and runtime constants, which the options locate, are root constants. Each stage then has a table of
 * buffers and textures and one of samplers, and each unbounded array a table of its own. To embed it, compile the
 * container with it as the options' `root_signature`. */
DXILC_API dxilc_status dxilc_create_root_signature(const dxilc_container *shaders, size_t count,
                                                   const dxilc_options *options, dxilc_result **result);

/* Gives the container with the options' `overrides` set, and signed again. They must have been compiled as open; those
 * not named keep their values. Anything but DXILC_VALIDATE_FULL skips the check of the container's old hash. */
DXILC_API dxilc_status dxilc_specialize(const void *container, size_t size, const dxilc_options *options,
                                        dxilc_result **result);

#ifdef __cplusplus
}
#endif

#endif

/* Direct3D 12 root signatures, versions 1.0 to 1.2. Numberings are Direct3D's; one that was read may hold others. */
#ifndef DXILC_SHADER_ROOT_SIGNATURE_H
#define DXILC_SHADER_ROOT_SIGNATURE_H

#include "base/job.h"

enum { ROOT_VERSION_1_0 = 1, ROOT_VERSION_1_1, ROOT_VERSION_1_2 };
enum { ROOT_TABLE, ROOT_CONSTANTS, ROOT_CBV, ROOT_SRV, ROOT_UAV };

enum {
    VISIBLE_ALL,
    VISIBLE_VERTEX,
    VISIBLE_HULL,
    VISIBLE_DOMAIN,
    VISIBLE_GEOMETRY,
    VISIBLE_PIXEL,
    VISIBLE_AMPLIFICATION,
    VISIBLE_MESH,
    VISIBILITY_COUNT,
};

#define RANGE_APPEND UINT32_MAX

typedef struct {
    uint32_t resource_class; /* ResourceClass */
    uint32_t count, first_register, space;
    uint32_t flags;  /* 0 in version 1.0 */
    uint32_t offset; /* in its table, or RANGE_APPEND */
} RootRange;

typedef struct {
    uint32_t type, visibility;
    uint32_t shader_register, space; /* not of a table */
    uint32_t words;                  /* of constants */
    uint32_t flags;                  /* of a descriptor; 0 in version 1.0 */
    VEC(RootRange) ranges;           /* of a table */
} RootParameter;

typedef struct {
    uint32_t filter, address[3];
    float mip_bias;
    uint32_t max_anisotropy, comparison, border_colour;
    float min_lod, max_lod;
    uint32_t shader_register, space, visibility;
    uint32_t flags; /* 0 before version 1.2 */
} StaticSampler;

typedef struct {
    uint32_t version, flags;
    VEC(RootParameter) parameters;
    VEC(StaticSampler) samplers;
} RootSignature;

/* `part` is the contents of an RTS0 part. Returns false if its version is unknown or it points outside itself. */
bool root_signature_read(Arena *arena, Bytes part, RootSignature *out);
Bytes root_signature_write(Arena *arena, const RootSignature *signature);

struct dxilc_options;
struct Shader;

/* The visibility that is this stage's alone; VISIBLE_ALL for one without. */
uint32_t stage_visibility(uint32_t stage);

/* The one that dxilc_create_root_signature describes. Fails the job if it would be larger than Direct3D 12 allows. */
RootSignature root_signature_generate(Job *job, struct Shader *const *shaders, uint32_t count,
                                      const struct dxilc_options *options);

#endif

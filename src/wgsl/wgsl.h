/* The WGSL front end up to a checked module, and the checks that wait for an entry point and its overrides. */
#ifndef DXILC_WGSL_WGSL_H
#define DXILC_WGSL_WGSL_H

#include "dxilc/dxilc.h"
#include "wgsl/tree.h"

/* Limits. docs/wgsl.md lists them. */
enum {
    WGSL_MAX_SOURCE_SIZE = 16 << 20,
    WGSL_MAX_STATEMENT_DEPTH = 255,
    WGSL_MAX_EXPRESSION_DEPTH = 512,
    WGSL_MAX_TYPE_DEPTH = 255,
    WGSL_MAX_ENTRY_POINTS = 4096,     /* each may need a walk of the whole call graph */
    WGSL_MAX_USES_FOLLOWED = 1 << 23, /* by all those walks */
    WGSL_MAX_PARAMETERS = 511,
    WGSL_MAX_MEMBERS = 16383,
    WGSL_MAX_ARGUMENTS = 65535,
    WGSL_MAX_CONSTANT_SCALARS = 1 << 20,
};

typedef struct {
    VEC(const WgslDecl *) variables, overrides; /* overrides follow those that they depend on */
    VEC(const WgslEntryPoint *) entry_points;   /* in the order of the source */
    uint32_t global_count, function_count, type_count;
    bool is_wgpu; /* the dialect */
    bool enables_f16;
} WgslModule;

/* What a buffer's size must be a multiple of. */
static inline uint32_t wgsl_buffer_unit(const WgslModule *module) { return module->enables_f16 ? 2 : 4; }

/* WebGPU's module creation. Errors abandon the job; warnings stay in it. The module, with its copy of the source,
 * lives in the job's arena. Of the options it reads the dialect. */
const WgslModule *wgsl_parse(Job *job, Bytes source, const dxilc_options *options);

typedef struct {
    Job *job;
    const WgslModule *module;
    const WgslEntryPoint *entry_point;
    VEC(const WgslDecl *) variables;        /* the module's vars that the entry point statically uses */
    VEC(const WgslDecl *) overrides;        /* likewise, each after those that it depends on */
    const dxilc_override **given_overrides; /* by WgslDecl.index: what the options say of it, or NULL */
    WgslScalar *override_values;            /* by WgslDecl.index; set for those that it uses */
    uint32_t workgroup_size[3];
    uint32_t subgroup_size; /* or 0 */
} WgslPipeline;

/* WebGPU's pipeline creation, with the options' overrides. Errors abandon the job, which need not be the
 * one that holds the module. */
const WgslPipeline *wgsl_create_pipeline(Job *job, const WgslModule *module, const WgslEntryPoint *entry,
                                         const dxilc_options *options);

/* The value of a const- or override-expression that the pipeline's entry point reaches; NULL if all zero. */
const WgslScalar *wgsl_value(const WgslPipeline *pipeline, const WgslExpr *expr);

/* `type->count`, also where an override gives the count. */
uint32_t wgsl_count(const WgslPipeline *pipeline, const WgslType *type);

#endif

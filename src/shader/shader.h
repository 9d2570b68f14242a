/* What a module declares, and the steps that make a container of it:
 *
 *     Shader *shader = shader_new(m, STAGE_PIXEL, options);
 *     Entry *entry = shader_add_entry(shader, STAGE_PIXEL, name, span);
 *     ... fill the entry, build entry->function, using shader_add_resource and shader_handle ...
 *     optimise(m);
 *     shader_finish(shader);
 *     Bytes container = shader_write_container(shader);
 *
 * Front ends need not know the shader model. They take handles from shader_handle, use RawBufferLoad and
 * RawBufferStore on raw and structured buffers, and emit any other operation that they need: shader_finish finds the
 * model, and gives handles and buffer operations that model's form. */
#ifndef DXILC_SHADER_SHADER_H
#define DXILC_SHADER_SHADER_H

#include "container/container.h"
#include "ir/builder.h"
#include "shader/entry.h"
#include "shader/flags.h"
#include "shader/resource.h"

#include <dxilc/options.h>

/* Versions are written as 0x62 for 6.2, and 0x1A for 1.10. */
enum {
    MODEL_FIRST = 0x60,
    MODEL_LAST = 0x69,
    VALIDATOR_LAST = 0x1A,
    VERSION_OUT_OF_RANGE = 0xFF, /* stands for a major or minor number above 15 */
};

/* The highest model that anything has asked for so far. */
typedef struct {
    uint32_t model;
    const char *feature;
    Span span;
} ModelNeed;

typedef VEC(Resource *) ResourceList;

typedef struct Shader {
    Module *m;
    const dxilc_options *options; /* NULL in a module that was read */
    Stage stage;                  /* of its one entry point, or STAGE_LIBRARY */
    VEC(Entry *) entries;
    ResourceList resources[RESOURCE_CLASS_COUNT];
    VEC(Subobject) subobjects;
    VEC(Override *) overrides;

    /* A front end may set the flags in SHADER_FLAGS_CHOSEN. shader_finish adds the rest. */
    uint64_t flags;

    /* The contents of an RTS0 part, for the container to carry; or none. */
    Bytes root_signature;

    /* The caller wants reflection, so SourceBinding.layout is worth filling. */
    bool reflecting;

    /* Set by shader_finish or shader_read. */
    uint32_t model, dxil_version, validator_version;
    ResourceList dropped;      /* the source's bindings that no instruction uses, if `reflecting` */
    U32Vec view_id_state;      /* which outputs depend on which inputs, as in dx.viewIdState */
    bool has_unknown_metadata; /* shader_read skipped a tag that it does not know */
    bool has_uneven_indices;   /* shader_read met an element with more or fewer semantic indices than rows */

    ModelNeed need;
    uint32_t open_words;
    Value opaque_zero;
    IntMap struct_layouts;
    struct ResourceIndex *resource_index;
    struct Derived *derived;
} Shader;

/* Declaring. */

Shader *shader_new(Module *m, Stage stage, const dxilc_options *options);

/* Adds `void name()` as the entry's function, without a body. */
Entry *shader_add_entry(Shader *shader, Stage stage, Str name, Span span);

/* For a library's functions that take parameters. Any-hit and closest-hit shaders take pointers to their payload and
 * attribute structs, and miss and callable shaders one to their payload; the sizes are set from those types. */
Entry *shader_add_entry_with_parameters(Shader *shader, Stage stage, Str name, Span span, const TypeId *parameters,
                                        uint32_t count);

/* Adds a hull shader's patch constant function, without a body. */
Function *shader_add_patch_function(Shader *shader, Entry *entry);

/* Copies `resource`. Its shape may still change until shader_finish, which drops it if nothing uses it, and reports
 * used ranges that overlap. */
Resource *shader_add_resource(Shader *shader, const Resource *resource);

/* Puts those of another shader's bindings that this one lacks among its `dropped`. */
void shader_note_bindings_of(Shader *shader, const Shader *other);

/* `index` is an i32 that counts from the start of the range, or 0 for a single resource. Ask at each use. */
Value shader_handle(Shader *shader, Builder *b, const Resource *resource, Value index, bool non_uniform);

/* A handle from the resource or sampler heap, which needs shader model 6.6. */
Value shader_heap_handle(Builder *b, const ResourceShape *shape, Value index, bool non_uniform);

/* For a feature whose need shows in no instruction, signature or resource. `feature` is static text. */
static inline void shader_require(Shader *shader, uint32_t model, Span span, const char *feature) {
    if (model > shader->need.model) shader->need = (ModelNeed){model, feature, span};
}

/* Whether the result is sure to have this model: for choosing between an operation and its expansion. */
bool shader_reaches(const Shader *shader, uint32_t model);

/* Copies `override`, for reflection and for shader_open_override. */
Override *shader_add_override(Shader *shader, const Override *override);

/* The override's value in a form that nothing folds, so that it can be set in the finished container. */
Value shader_open_override(Shader *shader, Builder *b, Override *override);

/* Finishing. */

/* Call it after `optimise`. It settles resources, the model and all that is derived, and writes the metadata. */
void shader_finish(Shader *shader);

/* The signed container of a finished shader, in the arena. */
Bytes shader_write_container(Shader *shader);

/* Reading. */

/* The declarations in a module's metadata. Where that cannot be understood it fails the job under the rule
 * Meta.WellFormed; numbers that are merely wrong are kept for the validator. Instructions may be anything. */
Shader *shader_read(Module *m);

/* Questions. */

static inline bool shader_is_library(const Shader *shader) { return shader->stage == STAGE_LIBRARY; }

/* Version 0.0 marks a module that is not meant for validation, and behaves as the newest. */
static inline bool validator_at_least(const Shader *shader, uint32_t version) {
    return !shader->validator_version || shader->validator_version >= version;
}

/* "vertex", "closest_hit"; and "vs", "lib", or NULL for a stage that lives only in libraries. Any number is safe. */
const char *stage_name(uint32_t stage);
const char *stage_profile(uint32_t stage);

/* The lowest model that has the stage. */
uint32_t stage_first_model(uint32_t stage);

static inline Signing signing_of(const dxilc_options *options) {
    return options->hash == DXILC_HASH_BYPASS ? SIGN_BYPASS : SIGN_HASH;
}

static inline uint32_t shader_resource_count(const Shader *shader) {
    const ResourceList *lists = shader->resources;
    return lists[CLASS_SRV].count + lists[CLASS_UAV].count + lists[CLASS_CBV].count + lists[CLASS_SAMPLER].count;
}

/* The resource that a library's global stands for, or NULL. */
Resource *shader_resource_of_global(Shader *shader, Value global);

/* Where a handle comes from, in any model's form. Safe on any module. */
typedef struct {
    ResourceShape shape; /* by its annotation, else by its declaration; the kind is RESOURCE_INVALID if unknown */
    Resource *resource;  /* NULL for one from a heap or a parameter, or if unknown */
    Value creation;      /* the CreateHandle call or one of its kin, behind any annotation; or 0 */
} HandleOrigin;

HandleOrigin shader_trace_handle(Shader *shader, Value handle);

/* Between `optimise` and shader_finish: `settle` gives the row to read for each literal one past its buffer's end. */
void shader_settle_literal_rows(Shader *shader, uint32_t (*settle)(Resource *buffer, uint32_t row));

/* Sets, for each constant buffer, a bit for each 32-bit word that may be read. The last bit covers all later words. */
void shader_find_words_read(Shader *shader);

/* The bytes that a value takes in memory under the module's data layout, saturating at UINT32_MAX. */
uint32_t shader_type_size(Shader *shader, TypeId type);

/* Where a struct's member starts. It takes time in proportion to `index`. */
uint32_t shader_member_offset(Shader *shader, TypeId type, uint32_t index);

static inline bool is_shared_pointer(const Module *m, TypeId type) {
    return ir_type(m, type)->kind == KIND_POINTER && ir_type(m, type)->count == SPACE_GROUPSHARED;
}

/* The bytes of all groupshared globals. */
uint32_t shader_shared_memory_size(Shader *shader);

#endif

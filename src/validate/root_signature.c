/* Whether a root signature is valid, and binds what a shader uses. */
#include "validate/findings.h"
#include "validate/ranges.h"
#include "validate/validate.h"

#include <math.h>

#define RULE "Container.RootSignatureIncompatible"
#define FIRST_RESERVED_SPACE 0xFFFFFFF0u
#define KNOWN_SIGNATURE_FLAGS 0x80000FFFu

enum {
    DESCRIPTORS_VOLATILE = 1,
    DATA_STATIC = 8,
    DATA_FLAGS = 2 | 4 | DATA_STATIC,
    KNOWN_RANGE_FLAGS = DESCRIPTORS_VOLATILE | DATA_FLAGS | 0x10000,
};

/* The checks below give what is wrong as static text, or NULL. */

static const char *space_fault(uint32_t space) {
    return space >= FIRST_RESERVED_SPACE ? "its register space is reserved for the system" : NULL;
}

static const char *data_flags_fault(uint32_t flags, uint32_t known) {
    if (flags & ~known) return "it has a flag that has no meaning there";
    if (count_ones(flags & DATA_FLAGS) > 1) return "it has more than one of the DATA flags";
    return flags & DATA_STATIC && flags & DESCRIPTORS_VOLATILE ? "it has static data behind volatile descriptors"
                                                               : NULL;
}

/* `next` is where an appended range would start in the table. */
static const char *range_fault(const RootRange *range, uint64_t *next) {
    if (range->resource_class >= RESOURCE_CLASS_COUNT) return "a range is not of SRVs, UAVs, CBVs or samplers";
    if (!range->count) return "a range is empty";
    uint64_t start = range->offset == RANGE_APPEND ? *next : range->offset;
    if (start > UINT32_MAX) return "a range is appended to one that has no end";
    *next = range->count == UNBOUNDED ? (uint64_t)UINT32_MAX + 1 : start + range->count;
    if (range->count != UNBOUNDED && MAX(start, range->first_register) + range->count - 1 > UINT32_MAX)
        return "a range runs past the last register or descriptor";
    uint32_t known = range->resource_class == CLASS_SAMPLER ? KNOWN_RANGE_FLAGS & ~DATA_FLAGS : KNOWN_RANGE_FLAGS;
    const char *fault = data_flags_fault(range->flags, known);
    return fault ? fault : space_fault(range->space);
}

static const char *table_fault(const RootParameter *table) {
    uint64_t next = 0;
    VEC_EACH (const RootRange, range, &table->ranges) {
        const char *fault = range_fault(range, &next);
        if (fault) return fault;
        if ((range->resource_class == CLASS_SAMPLER) != (table->ranges.items[0].resource_class == CLASS_SAMPLER))
            return "it mixes samplers with views";
    }
    return NULL;
}

static const char *parameter_fault(const RootParameter *parameter) {
    if (parameter->visibility >= VISIBILITY_COUNT) return "its visibility is unknown";
    if (parameter->type > ROOT_UAV) return "its type is unknown";
    if (parameter->type == ROOT_TABLE) return table_fault(parameter);
    const char *fault = parameter->type == ROOT_CONSTANTS ? NULL : data_flags_fault(parameter->flags, DATA_FLAGS);
    return fault ? fault : space_fault(parameter->space);
}

static const char *sampler_fault(const StaticSampler *sampler) {
    enum { LINEAR_BITS = 0x15, ANISOTROPIC = 0x55, REDUCTION_BITS = 0x180, COMPARES = 0x80 };
    enum { LAST_ADDRESS_MODE = 5, LAST_COMPARISON = 8, MAX_ANISOTROPY = 16 };
    uint32_t filter = sampler->filter & ~(uint32_t)REDUCTION_BITS;
    if (sampler->visibility >= VISIBILITY_COUNT) return "its visibility is unknown";
    if (filter & ~(uint32_t)LINEAR_BITS && filter != ANISOTROPIC) return "its filter is unknown";
    for (int axis = 0; axis < 3; axis++)
        if (!sampler->address[axis] || sampler->address[axis] > LAST_ADDRESS_MODE) return "an address mode is unknown";
    if (!(sampler->mip_bias >= -16 && sampler->mip_bias <= (float)15.99)) return "its bias is not from -16 to 15.99";
    if (sampler->max_anisotropy > MAX_ANISOTROPY) return "its anisotropy is above 16";
    if ((sampler->filter & REDUCTION_BITS) == COMPARES &&
        (!sampler->comparison || sampler->comparison > LAST_COMPARISON))
        return "its comparison is unknown";
    if (isnan(sampler->min_lod) || isnan(sampler->max_lod)) return "a limit on its level is not a number";
    return space_fault(sampler->space);
}

static Range register_range(uint32_t resource_class, uint32_t space, uint32_t first, uint32_t count, uint32_t owner) {
    return (Range){(uint64_t)resource_class << 32 | space, first, count == UNBOUNDED ? UNBOUNDED : first + count - 1,
                   owner};
}

static void add_parameter(Arena *arena, Ranges *ranges, const RootParameter *parameter, uint32_t owner) {
    static const uint8_t classes[] = {
        [ROOT_CONSTANTS] = CLASS_CBV, [ROOT_CBV] = CLASS_CBV, [ROOT_SRV] = CLASS_SRV, [ROOT_UAV] = CLASS_UAV};
    if (parameter->type != ROOT_TABLE)
        VEC_PUSH(arena, ranges,
                 register_range(classes[parameter->type], parameter->space, parameter->shader_register, 1, owner));
    else
        VEC_EACH (const RootRange, range, &parameter->ranges)
            VEC_PUSH(arena, ranges,
                     register_range(range->resource_class, range->space, range->first_register, range->count, owner));
}

/* The registers that a stage sees. Owners are the parameters, and after them the static samplers. */
static Ranges visible_ranges(Arena *arena, const RootSignature *signature, uint32_t visibility) {
    Ranges ranges = {0};
    uint32_t owner = 0;
    VEC_EACH (const RootParameter, parameter, &signature->parameters) {
        if (parameter->visibility == VISIBLE_ALL || parameter->visibility == visibility)
            add_parameter(arena, &ranges, parameter, owner);
        owner++;
    }
    VEC_EACH (const StaticSampler, sampler, &signature->samplers)
        if (sampler->visibility == VISIBLE_ALL || sampler->visibility == visibility)
            VEC_PUSH(arena, &ranges,
                     register_range(CLASS_SAMPLER, sampler->space, sampler->shader_register, 1, owner++));
    return ranges;
}

static void check_alone(Findings *findings, const RootSignature *signature) {
    if (signature->flags & ~KNOWN_SIGNATURE_FLAGS)
        report(findings, RULE, "the root signature has the unknown flags 0x%X",
               signature->flags & ~KNOWN_SIGNATURE_FLAGS);
    for (uint32_t i = 0; i < signature->parameters.count; i++) {
        const char *fault = parameter_fault(&signature->parameters.items[i]);
        if (fault) report(findings, RULE, "root parameter %u is wrong: %s", i, fault);
    }
    for (uint32_t i = 0; i < signature->samplers.count; i++) {
        const char *fault = sampler_fault(&signature->samplers.items[i]);
        if (fault) report(findings, RULE, "static sampler %u is wrong: %s", i, fault);
    }
    for (uint32_t visibility = VISIBLE_VERTEX; visibility < VISIBILITY_COUNT && !findings->count; visibility++) {
        Ranges ranges = visible_ranges(&findings->job->arena, signature, visibility);
        const Range *overlap = ranges_find_overlap(&ranges);
        if (overlap)
            report(findings, RULE, "the root signature binds %c%u in space %u twice",
                   register_letter((uint32_t)(overlap->space >> 32)), overlap->first, (uint32_t)overlap->space);
    }
}

static bool fits_root_descriptor(const ResourceShape *shape) {
    return shape->kind == RESOURCE_RAW_BUFFER || shape->kind == RESOURCE_ACCELERATION_STRUCTURE ||
           (shape->kind == RESOURCE_STRUCTURED_BUFFER && !shape->has_counter);
}

static void check_bound(Findings *findings, const RootSignature *signature, const Ranges *ranges,
                        uint32_t resource_class) {
    const Resource *resource = findings->at.resource;
    uint32_t count = resource_last_register(resource) == UNBOUNDED ? 1 : resource->count;
    const Range *cover =
        ranges_find_cover(ranges, register_range(resource_class, resource->space, resource->first_register, count, 0));
    if (!cover)
        report(findings, RULE, "no one range of the root signature binds all of the resource for this stage");
    else if (resource_class <= CLASS_UAV && signature->parameters.items[cover->owner].type != ROOT_TABLE &&
             !fits_root_descriptor(&resource->shape))
        report(findings, RULE, "a root descriptor binds only a raw buffer, or a structured one without a counter");
}

static void check_against_shader(Findings *findings, const RootSignature *signature, const Shader *shader) {
    static const uint16_t denials[VISIBILITY_COUNT] = {
        [VISIBLE_VERTEX] = 0x2,    [VISIBLE_HULL] = 0x4,   [VISIBLE_DOMAIN] = 0x8,
        [VISIBLE_GEOMETRY] = 0x10, [VISIBLE_PIXEL] = 0x20, [VISIBLE_AMPLIFICATION] = 0x100,
        [VISIBLE_MESH] = 0x200,
    };
    uint32_t visibility = stage_visibility(shader->stage);
    Ranges ranges = visible_ranges(&findings->job->arena, signature, visibility);
    ranges_find_overlap(&ranges);
    for (ResourceClass resource_class = 0; resource_class < RESOURCE_CLASS_COUNT; resource_class++)
        VEC_EACH (Resource *const, resource, &shader->resources[resource_class]) {
            findings->at.resource = *resource;
            if (signature->flags & denials[visibility])
                report(findings, RULE, "the root signature denies the %s stage its resources",
                       stage_name(shader->stage));
            else
                check_bound(findings, signature, &ranges, resource_class);
        }
}

bool validate_root_signature(Job *job, const RootSignature *signature, const Shader *shader) {
    Findings findings = {.job = job};
    check_alone(&findings, signature);
    if (shader && !findings.count) check_against_shader(&findings, signature, shader);
    return !findings.count;
}

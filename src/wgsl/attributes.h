/* Attributes and directives as parsed. */
#ifndef DXILC_WGSL_ATTRIBUTES_H
#define DXILC_WGSL_ATTRIBUTES_H

#include "wgsl/words.h"

/* The commonest come first, since they are searched in order. */
typedef enum {
    WGSL_AT_LOCATION,
    WGSL_AT_GROUP,
    WGSL_AT_BINDING,
    WGSL_AT_BUILTIN,
    WGSL_AT_VERTEX, /* the stages are in the order of WgslStage */
    WGSL_AT_FRAGMENT,
    WGSL_AT_COMPUTE,
    WGSL_AT_TASK,
    WGSL_AT_MESH,
    WGSL_AT_WORKGROUP_SIZE,
    WGSL_AT_INTERPOLATE,
    WGSL_AT_SIZE,
    WGSL_AT_ALIGN,
    WGSL_AT_ID,
    WGSL_AT_INVARIANT,
    WGSL_AT_MUST_USE,
    WGSL_AT_DIAGNOSTIC,
    WGSL_AT_BLEND_SRC,
    WGSL_AT_SUBGROUP_SIZE,
    WGSL_AT_CONST,
    WGSL_AT_EARLY_DEPTH_TEST,
    WGSL_AT_PAYLOAD,
    WGSL_AT_PER_PRIMITIVE,
    WGSL_AT_COHERENT,
} WgslAttributeKind;

typedef enum { WGSL_SEVERITY_ERROR, WGSL_SEVERITY_WARNING, WGSL_SEVERITY_INFO, WGSL_SEVERITY_OFF } WgslSeverity;
typedef enum { WGSL_RULE_DERIVATIVE, WGSL_RULE_SUBGROUP, WGSL_NO_RULE } WgslRule;

extern const char wgsl_rule_names[WGSL_NO_RULE][WGSL_NAME_SIZE];
extern const char wgsl_builtin_value_names[WGSL_BUILTIN_COUNT - 1][WGSL_NAME_SIZE]; /* from 1 */

struct WgslAttribute {
    uint8_t kind; /* WgslAttributeKind */
    uint8_t arg_count;
    /* Arguments that are names. @builtin: WgslBuiltinValue, WgslDepthMode. @interpolate: WgslInterpolation,
     * WgslSampling. @diagnostic: WgslSeverity, WgslRule. @early_depth_test: WgslDepthMode, or WGSL_DEPTH_ANY to force.
     */
    uint8_t choices[2];
    Span span;
    WgslAttribute *next;
    WgslExpr *args[3];
};

const char *wgsl_attribute_name(WgslAttributeKind kind);

static inline WgslAttribute *wgsl_find_attribute(WgslAttribute *list, WgslAttributeKind kind) {
    while (list && list->kind != kind) list = list->next;
    return list;
}

typedef enum {
    WGSL_ENABLE_F16,
    WGSL_ENABLE_CLIP_DISTANCES,
    WGSL_ENABLE_DUAL_SOURCE_BLENDING,
    WGSL_ENABLE_SUBGROUPS,
    WGSL_ENABLE_PRIMITIVE_INDEX,
    WGSL_ENABLE_SUBGROUP_SIZE_CONTROL,
    WGSL_NO_EXTENSION, /* wgpu's follow; its dialect takes everything without being asked */
} WgslExtension;

const char *wgsl_extension_name(WgslExtension extension);

#endif

/* A buffer's members and their offsets, for reflection. Numeric types have GLSL's names. */
#include "spirv/translator.h"

static Str numeric_name(Arena *arena, const DataType *type) {
    static const char scalars[][10] = {[COMP_I1] = "bool", "int16_t",  "uint16_t",  "int",   "uint",
                                       "int64_t",          "uint64_t", "float16_t", "float", "double"};
    static const char prefixes[][4] = {[COMP_I1] = "b", "i16", "u16", "i", "u", "i64", "u64", "f16", "", "d"};
    const char *prefix = prefixes[type->component];
    if (type->kind == DATA_SCALAR) return str_from(scalars[type->component]);
    if (type->kind == DATA_VECTOR) return str_format(arena, "%svec%u", prefix, type->count);
    return str_format(arena, "%smat%ux%u", prefix, type->count, type->element->count);
}

static SourceLayout describe(Translator *t, const SpirvType *type, const DataType *data);

static const SourceLayout *describe_members(Translator *t, const SpirvType *type) {
    uint32_t known = int_map_get(&t->layouts, (uintptr_t)type);
    if (known) return t->member_layouts.items[known - 1];
    SourceLayout *members = NEW_UNINITIALISED(t->arena, SourceLayout, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = describe(t, type->members[i], type->data->members[i].type);
        members[i].name = spirv_name(t->module, &type->member_decorations[i]);
        members[i].offset = type->data->members[i].offset;
    }
    VEC_PUSH(t->arena, &t->member_layouts, members);
    int_map_set(t->arena, &t->layouts, (uintptr_t)type, t->member_layouts.count);
    return members;
}

static void describe_array(Translator *t, SourceLayout *layout, const SpirvType *type, const DataType *data) {
    SourceLayout element = describe(t, type->element, data->element);
    layout->members = COPY_ARRAY(t->arena, SourceLayout, &element, 1);
    layout->member_count = 1;
    layout->type_name = data->count ? str_format(t->arena, "%.*s[%u]", STR_ARG(element.type_name), data->count)
                                    : str_format(t->arena, "%.*s[]", STR_ARG(element.type_name));
}

static SourceLayout describe(Translator *t, const SpirvType *type, const DataType *data) {
    SourceLayout layout = {.size = data->size};
    spirv_spend(t);
    if (data->kind == DATA_MATRIX || data->kind == DATA_ARRAY) {
        layout.length = data->count;
        layout.stride = data->stride;
    }
    if (data->kind == DATA_MATRIX && data->element->stride > data->stride) layout.row_stride = data->element->stride;
    if (data->kind == DATA_ARRAY) {
        describe_array(t, &layout, type, data);
    } else if (data->kind == DATA_STRUCT) {
        layout.type_name = spirv_name(t->module, type->decorations);
        layout.members = describe_members(t, type);
        layout.member_count = type->count;
    } else {
        layout.type_name = numeric_name(t->arena, data);
    }
    return layout;
}

const SourceLayout *spirv_source_layout(Translator *t, const SpirvType *block) {
    SourceLayout layout = describe(t, block, block->data);
    return COPY_ARRAY(t->arena, SourceLayout, &layout, 1);
}

#include "spirv/translator.h"

bool spirv_same_numbers(const DataType *a, const DataType *b) {
    return a->kind <= DATA_MATRIX && a->kind == b->kind && a->scalar == b->scalar && a->count == b->count &&
           a->scalars == b->scalars;
}

bool spirv_same_type(const SpirvType *a, const SpirvType *b) {
    if (a == b) return true;
    if (a->opcode != b->opcode) return false;
    if (a->opcode == SpvOpTypePointer) return a->storage == b->storage && spirv_same_type(a->element, b->element);
    return a->data && b->data && spirv_same_numbers(a->data, b->data);
}

const SpirvType *spirv_part_type(const Translator *t, const SpirvType *type, uint32_t index) {
    if (type->opcode == SpvOpTypeRuntimeArray) return type->element;
    spirv_expect(t, index < type->count, "has an index that its composite does not have");
    return type->members ? type->members[index] : type->element;
}

static const SpirvType *inner_type(Translator *t, SpirvType *outer, uint32_t operand) {
    const SpirvType *inner = spirv_operand(t, operand, ITEM_TYPE)->type;
    outer->depth = MAX(outer->depth, inner->depth + 1);
    if (outer->depth > SPIRV_MAX_NESTING) spirv_malformed(t, "nests types more than %d deep", SPIRV_MAX_NESTING);
    return inner;
}

static const DataType *number_type(Translator *t, bool is_float) {
    static const uint8_t components[3][3] = {
        {COMP_U16, COMP_U32, COMP_U64}, {COMP_I16, COMP_I32, COMP_I64}, {COMP_F16, COMP_F32, COMP_F64}};
    uint32_t width = t->in.operands[0];
    if (width == 8) spirv_unsupported(t, "an 8-bit type");
    spirv_expect(t, width == 16 || width == 32 || width == 64, "has a width other than 16, 32 or 64");
    if (width == 16) ir_use_native_16_bit_layout(t->m);
    return data_scalar(components[is_float ? 2 : t->in.operands[1] != 0][width / 32]);
}

static void read_repetition(Translator *t, SpirvType *type) {
    type->element = inner_type(t, type, 0);
    type->count = t->in.operands[1];
    spirv_expect(t, type->count >= 2 && type->count <= 4, "needs two, three or four parts");
    const DataType *part = type->element->data;
    if (type->opcode == SpvOpTypeVector) {
        spirv_expect_types(t, part && part->kind == DATA_SCALAR);
        type->data = data_vector(part->component, type->count);
    } else {
        spirv_expect_types(t, part && part->kind == DATA_VECTOR && data_is_float(part));
        type->data = data_matrix(t->arena, part->component, type->count, part->count, part->size, false);
    }
}

static void read_image(Translator *t, SpirvType *type) {
    const uint32_t *operands = t->in.operands;
    type->element = inner_type(t, type, 0);
    const DataType *texel = type->element->data;
    spirv_expect_types(t, texel && texel->kind == DATA_SCALAR && texel->scalar != TY_I1 && texel->scalar != TY_F64);
    spirv_expect(t, operands[1] <= SpvDimSubpassData && operands[1] != SpvDimRect, "has a dimension that Vulkan lacks");
    spirv_expect(t, operands[5] == 1 || operands[5] == 2, "does not say whether the image is sampled");
    spirv_expect(t, operands[6] <= SpvImageFormatR64i, "has an unknown format");
    type->image = (ImageTraits){.dim = (uint8_t)operands[1],
                                .depth = operands[2] == 1,
                                .arrayed = operands[3],
                                .multisampled = operands[4],
                                .storage = operands[5] == 2 && operands[1] != SpvDimSubpassData,
                                .format = (uint8_t)operands[6]};
}

static void read_own_decorations(Translator *t, SpirvType *type, Decorations *members) {
    Decorations *own = NEW_UNINITIALISED(t->arena, Decorations, 1);
    spirv_read_decorations(t->module, t->in.id, own, members, members ? type->count : 0);
    type->decorations = own;
}

static bool is_sized(const DataType *type) {
    while (type->kind == DATA_STRUCT && type->count) type = type->members[type->count - 1].type;
    return type->kind != DATA_ARRAY || type->count;
}

static bool is_block(const SpirvType *type) {
    return type->members &&
           (decorated(type->decorations, DECOR_Block) || decorated(type->decorations, DECOR_BufferBlock));
}

static bool is_aligned(const SpirvType *type, uint32_t bytes) {
    return type->alignment && bytes % type->alignment == 0;
}

static bool is_laid_out(const SpirvType *member, const Decorations *decorations) {
    uint32_t stride = decorations->values[DECOR_MatrixStride];
    return decorated(decorations, DECOR_Offset) && is_aligned(member, decorations->values[DECOR_Offset]) &&
           (!member->has_bare_matrix || (stride && is_aligned(member, stride)));
}

/* An array of buffers that end in runtime arrays is no data, only an array of resources. */
static void read_array(Translator *t, SpirvType *type) {
    const SpirvType *element = type->element = inner_type(t, type, 0);
    spirv_expect_types(t, element->opcode != SpvOpTypeVoid && element->opcode != SpvOpTypeRuntimeArray);
    if (type->opcode == SpvOpTypeArray) {
        type->count = spirv_literal(t, t->in.operands[1]);
        spirv_expect(t, type->count && type->count <= INT32_MAX, "has a length that is not from 1 to 2^31 - 1");
    }
    read_own_decorations(t, type, NULL);
    if (!element->data || (is_block(element) && !is_sized(element->data))) return;
    spirv_expect_types(t, is_sized(element->data));
    uint32_t stride = type->decorations->values[DECOR_ArrayStride];
    type->data = data_array(t->arena, element->data, type->count, stride);
    type->alignment = stride && is_aligned(element, stride) ? element->alignment : 0;
    type->has_bare_matrix = element->has_bare_matrix;
}

/* A matrix's layout is a decoration of the member that holds it, through any arrays. */
static const DataType *with_matrix_layout(Translator *t, const DataType *type, const Decorations *member) {
    if (type->kind == DATA_ARRAY)
        return data_array(t->arena, with_matrix_layout(t, type->element, member), type->count, type->stride);
    if (type->kind != DATA_MATRIX) return type;
    return data_matrix(t->arena, type->component, type->count, type->element->count, member->values[DECOR_MatrixStride],
                       decorated(member, DECOR_RowMajor));
}

static void read_struct(Translator *t, SpirvType *type) {
    uint32_t count = type->count = t->in.count;
    Decorations *decorations = NEW_ARRAY(t->arena, Decorations, count);
    DataMember *members = NEW_UNINITIALISED(t->arena, DataMember, count);
    type->members = NEW_UNINITIALISED(t->arena, const SpirvType *, count);
    type->member_decorations = decorations;
    read_own_decorations(t, type, decorations);
    type->alignment = 1;
    for (uint32_t i = 0; i < count; i++) {
        const DataType *data = (type->members[i] = inner_type(t, type, i))->data;
        if (!data) spirv_unsupported(t, "a struct that holds a resource or a pointer");
        spirv_expect(t, i == count - 1 || is_sized(data), "has a runtime array before its last member");
        if (decorated(&decorations[i], DECOR_MatrixStride)) data = with_matrix_layout(t, data, &decorations[i]);
        bool laid_out = type->alignment && is_laid_out(type->members[i], &decorations[i]);
        type->alignment = laid_out ? MAX(type->alignment, type->members[i]->alignment) : 0;
        members[i] = (DataMember){.type = data, .offset = decorations[i].values[DECOR_Offset]};
    }
    type->data = data_struct(t->arena, members, count);
}

static void read_pointer(Translator *t, SpirvType *type) {
    type->storage = t->in.operands[0];
    if (type->storage == SpvStorageClassPhysicalStorageBuffer)
        spirv_unsupported(t, "a physical pointer (PhysicalStorageBuffer)");
    type->element = inner_type(t, type, 1);
    if (t->module->defs[t->in.id].notes) read_own_decorations(t, type, NULL);
}

void spirv_op_type(Translator *t) {
    SpirvType *type = NEW(t->arena, SpirvType);
    switch (type->opcode = t->in.opcode) {
    case SpvOpTypeBool: type->data = data_scalar(COMP_I1); break;
    case SpvOpTypeInt: type->data = number_type(t, false); break;
    case SpvOpTypeFloat: type->data = number_type(t, true); break;
    case SpvOpTypeRayQueryKHR: type->data = data_scalar(COMP_U32); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: read_repetition(t, type); break;
    case SpvOpTypeImage: read_image(t, type); break;
    case SpvOpTypeSampledImage:
        type->element = inner_type(t, type, 0);
        spirv_expect_types(t, type->element->opcode == SpvOpTypeImage);
        break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: read_array(t, type); break;
    case SpvOpTypeStruct: read_struct(t, type); break;
    case SpvOpTypePointer: read_pointer(t, type); break;
    default: break;
    }
    if (type->data && type->data->kind <= DATA_MATRIX) {
        type->alignment = type_bits(type->data->scalar) == 16 ? 2 : 4;
        type->has_bare_matrix = type->data->kind == DATA_MATRIX;
    }
    spirv_bind(t, t->in.id, (Item){ITEM_TYPE, type, .place = NULL});
}

/* Which types DXIL allows in memory and in the signatures of functions. */
#include "disasm/disasm.h"
#include "validate/validator.h"

/* Validator.type_marks. */
enum { CHECKED_OUTERMOST = 1, CHECKED_AS_MEMBER = 2, SEARCHED_FOR_OBJECTS = 4, HOLDS_OBJECT = 8 };

static uint8_t *marks_of(Validator *v, TypeId type) {
    if (!v->type_marks) v->type_marks = NEW_ARRAY(v->arena, uint8_t, v->m->types.count);
    return &v->type_marks[type];
}

static Str without_prefix(Str text, Str prefix) {
    return str_starts_with(text, prefix) ? (Str){text.data + prefix.size, text.size - prefix.size} : text;
}

/* `patterns` holds names, each followed by a space. One that ends in '<' or '.' stands for all that start with it. */
static bool matches_any(Str name, const char *patterns) {
    for (const char *end; (end = strchr(patterns, ' ')); patterns = end + 1) {
        Str pattern = {patterns, (uint32_t)(end - patterns)};
        if (end[-1] == '<' || end[-1] == '.' ? str_starts_with(name, pattern) : str_equal(name, pattern)) return true;
    }
    return false;
}

bool is_operation_result_type(const Validator *v, TypeId type) {
    Str name = ir_type(v->m, type)->name;
    return str_starts_with(name, STR("dx.types.")) &&
           matches_any(without_prefix(name, STR("dx.types.")),
                       "ResRet. CBufRet. Dimensions Handle SamplePos i32c twoi32 fouri32 fouri16 splitdouble ");
}

static void refuse(Validator *v, const char *rule, TypeId type, const char *why) {
    REPORT(v, rule, "the type %s %s", disasm_type(v->m, type).data, why);
}

static void check_type(Validator *v, TypeId type, bool is_member);

static void check_struct(Validator *v, TypeId type) {
    const IrType *info = ir_type(v->m, type);
    if (matches_any(info->name, "dx.types.Handle dx.types.HitObject ")) return;
    if (is_operation_result_type(v, type))
        refuse(v, "Instr.DxilStructUser", type, "is an operation's result, which only extractvalue may use");
    if (str_starts_with(info->name, STR("dx."))) refuse(v, "Decl.DxilNsReserved", type, "has a reserved name");
    for (uint32_t i = 0; i < info->count; i++) check_type(v, info->members[i], true);
}

static void check_element(Validator *v, TypeId type) {
    const IrType *info = ir_type(v->m, type);
    if (type_is_scalar(type)) return;
    if (info->kind == KIND_STRUCT)
        check_struct(v, type);
    else if (info->kind == KIND_INT)
        refuse(v, "Types.IntWidth", type, "is not 1, 8, 16, 32 or 64 bits wide");
    else if (shader_is_library(v->shader))
        return; /* linking has yet to break its vectors up */
    else if (info->kind != KIND_VECTOR)
        refuse(v, "Types.Defined", type, "is not made of DXIL's numbers");
    else if (v->shader->model < 0x69 || info->count < 2)
        refuse(v, "Types.NoVector", type, "is a vector, which needs shader model 6.9 and at least two elements");
}

static void check_type(Validator *v, TypeId type, bool is_member) {
    unsigned checked = is_member ? CHECKED_AS_MEMBER : CHECKED_OUTERMOST;
    if (type_is_scalar(type) || *marks_of(v, type) & checked) return;
    *marks_of(v, type) |= checked;
    TypeId target = pointee(v, type);
    if (target && (is_member || pointee(v, target))) {
        refuse(v, "Types.NoPtrToPtr", type, "is a pointer inside a struct, or a pointer to a pointer");
        return;
    }
    if (target) type = target;
    const IrType *info = ir_type(v->m, type);
    if (!is_member && info->kind == KIND_ARRAY && ir_type(v->m, info->element)->kind == KIND_ARRAY)
        refuse(v, "Types.NoMultiDim", type, "has several dimensions, which only a struct's member may");
    else
        check_element(v, without_arrays(v, type));
}

void check_stored_type(Validator *v, TypeId type) { check_type(v, type, false); }

/* DXIL knows HLSL's objects only by the names of their structs. */
static bool is_object_name(Str name) {
    if (str_starts_with(name, STR("dx.types."))) return true;
    Str slice = STR("_slice_type");
    if (name.size >= slice.size && str_equal((Str){name.data + name.size - slice.size, slice.size}, slice))
        return false;
    name = without_prefix(without_prefix(name, STR("class.")), STR("struct."));
    if (matches_any(name, "SamplerState SamplerComparisonState AppendStructuredBuffer< ConsumeStructuredBuffer< "
                          "RaytracingAccelerationStructure ConstantBuffer< TextureBuffer< FeedbackTexture2D< "
                          "FeedbackTexture2DArray< PointStream< LineStream< TriangleStream< NodeOutput< "
                          "NodeOutputArray< EmptyNodeInput EmptyNodeOutput EmptyNodeOutputArray "
                          "GroupNodeOutputRecords< ThreadNodeOutputRecords< "))
        return true;
    name = without_prefix(without_prefix(name, STR("RasterizerOrdered")), STR("RW"));
    return matches_any(name, "ByteAddressBuffer Buffer< StructuredBuffer< Texture1D< Texture1DArray< Texture2D< "
                             "Texture2DArray< Texture3D< TextureCube< TextureCubeArray< Texture2DMS< "
                             "Texture2DMSArray< DispatchNodeInputRecord< GroupNodeInputRecords< "
                             "ThreadNodeInputRecord< ");
}

bool contains_object_type(Validator *v, TypeId type) {
    while (pointee(v, type)) type = pointee(v, type);
    type = without_arrays(v, type);
    if (!is_struct(v, type)) return false;
    if (!(*marks_of(v, type) & SEARCHED_FOR_OBJECTS)) {
        const IrType *info = ir_type(v->m, type);
        bool found = is_object_name(info->name);
        for (uint32_t i = 0; i < info->count && !found; i++) found = contains_object_type(v, info->members[i]);
        *marks_of(v, type) |= SEARCHED_FOR_OBJECTS | (found ? HOLDS_OBJECT : 0);
    }
    return *marks_of(v, type) & HOLDS_OBJECT;
}

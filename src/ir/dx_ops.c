#include "ir/dx_ops.h"

#include "base/buffer.h"

enum {
    PS = STAGE_BIT(STAGE_PIXEL),
    VS = STAGE_BIT(STAGE_VERTEX),
    GS = STAGE_BIT(STAGE_GEOMETRY),
    HS = STAGE_BIT(STAGE_HULL),
    DS = STAGE_BIT(STAGE_DOMAIN),
    CS = STAGE_BIT(STAGE_COMPUTE),
    LIB = STAGE_BIT(STAGE_LIBRARY),
    RAYGEN = STAGE_BIT(STAGE_RAY_GENERATION),
    INTERSECT = STAGE_BIT(STAGE_INTERSECTION),
    ANYHIT = STAGE_BIT(STAGE_ANY_HIT),
    CLOSEST = STAGE_BIT(STAGE_CLOSEST_HIT),
    MISS = STAGE_BIT(STAGE_MISS),
    CALLABLE = STAGE_BIT(STAGE_CALLABLE),
    MS = STAGE_BIT(STAGE_MESH),
    AS = STAGE_BIT(STAGE_AMPLIFICATION),
    NODE = STAGE_BIT(STAGE_NODE),
    ALL = STAGE_BIT(STAGE_COUNT) - 1,
    GROUPS = CS | MS | AS | NODE,
    QUADS = LIB | PS | GROUPS,
    HITS = LIB | INTERSECT | ANYHIT | CLOSEST,
    TRACERS = LIB | RAYGEN | CLOSEST | MISS,
    RAYS = HITS | TRACERS | CALLABLE,
};

enum {
    T_FLOATS = T_F16 | T_F32,
    T_INTS = T_I16 | T_I32 | T_I64,
    T_TEXELS = T_FLOATS | T_I16 | T_I32,
    T_NUMBERS = T_FLOATS | T_F64 | T_INTS
};

/* The rows hold offsets into this, since a pointer would cost a shared library 32 bytes with its relocation. */
#define AS_CLASS_FIELDS(name, text, signature, ...) \
    char class_##name[sizeof(text)], signature_##name[sizeof(signature)];
#define AS_OP_FIELD(name, ...) char op_##name[sizeof #name];
typedef struct {
    char reserved[1];
    DX_CLASSES(AS_CLASS_FIELDS)
    DX_OPS(AS_OP_FIELD)
} Texts;

#define AS_CLASS_TEXTS(name, text, signature, ...) text, signature,
#define AS_OP_TEXT(name, ...) #name,
static const Texts texts = {"", DX_CLASSES(AS_CLASS_TEXTS) DX_OPS(AS_OP_TEXT)};

#define AS_CLASS_INFO(name, text, signature, attribute)                                                        \
    [CLASS_##name] = {offsetof(Texts, class_##name), offsetof(Texts, signature_##name), sizeof(signature) - 2, \
                      FN_##attribute},
const DxClassInfo dx_classes[DX_CLASS_COUNT] = {DX_CLASSES(AS_CLASS_INFO)};

#define AS_DX_INFO(name, opcode, class, model, overloads, stages, effects) \
    [opcode] = {offsetof(Texts, op_##name), CLASS_##class, model, overloads, stages, effects},
const DxOpInfo dx_ops[DX_OP_COUNT] = {DX_OPS(AS_DX_INFO)};

static const char *text_at(uint16_t offset) { return (const char *)&texts + offset; }

const char *dx_name(DxOp op) { return text_at(dx_ops[op].name_offset); }
const char *dx_class_name(DxOp op) { return text_at(dx_classes[dx_ops[op].dx_class].name_offset); }
const char *dx_signature(DxOp op) { return text_at(dx_classes[dx_ops[op].dx_class].signature_offset); }

bool dx_op_accepts(const Module *m, DxOp op, TypeId overload) {
    unsigned accepted = dx_ops[op].overloads;
    const IrType *type = ir_type(m, overload);
    if (overload == TY_VOID) return !accepted;
    if (type_is_scalar(overload)) return accepted & 1u << overload && !(accepted & T_VECTOR_ONLY);
    if (type->kind == KIND_POINTER) return accepted & T_USER && ir_type(m, type->element)->kind == KIND_STRUCT;
    if (type->kind == KIND_STRUCT) return accepted & T_OBJECT;
    if (type->kind != KIND_VECTOR || !type_is_scalar(type->element)) return false;
    return accepted & 1u << type->element && accepted & (type->element == TY_I1 ? T_BOOL_VECTOR : T_VECTOR);
}

static void append_overload_name(Buffer *name, const Module *m, TypeId overload) {
    const IrType *type = ir_type(m, overload);
    if (type->kind == KIND_POINTER) type = ir_type(m, type->element);
    buffer_u8(name, '.');
    if (type->kind == KIND_STRUCT) {
        buffer_str(name, type->name);
        return;
    }
    if (type->kind == KIND_VECTOR) {
        buffer_u8(name, 'v');
        buffer_decimal(name, type->count);
        type = ir_type(m, type->element);
    }
    buffer_u8(name, type->kind == KIND_FLOAT ? 'f' : 'i');
    buffer_decimal(name, type->count);
}

static Buffer start_name(Module *m, Str prefix) {
    Buffer name = {.arena = m->arena};
    VEC_RESERVE(m->arena, &name, 48u);
    buffer_str(&name, prefix);
    return name;
}

static TypeId resource_result_type(Module *m, TypeId overload) {
    Buffer name = start_name(m, STR("dx.types.ResRet"));
    append_overload_name(&name, m, overload);
    TypeId members[] = {overload, overload, overload, overload, TY_I32};
    uint32_t count = ir_type(m, overload)->kind == KIND_VECTOR ? 2 : 5;
    return type_named_struct(&m->types, buffer_to_str(&name), members + 5 - count, count);
}

/* A row is 16 bytes, and minimum-precision numbers take four of them each. */
static TypeId constant_row_type(Module *m, TypeId overload) {
    unsigned bits = type_bits(overload);
    uint32_t count = bits == 64 ? 2 : bits == 16 && ir_has_native_16_bit_layout(m) ? 8 : 4;
    Buffer name = start_name(m, STR("dx.types.CBufRet"));
    append_overload_name(&name, m, overload);
    if (count == 8) buffer_text(&name, ".8");
    TypeId members[8] = {overload, overload, overload, overload, overload, overload, overload, overload};
    return type_named_struct(&m->types, buffer_to_str(&name), members, count);
}

static TypeId fixed_struct_type(Module *m, char letter, TypeId overload) {
    static const struct {
        char letter, members[5];
        const char *name;
    } structs[] = {
        {'H', "8", "dx.types.Handle"},     {'P', "ii", "dx.types.ResourceProperties"},
        {'B', "iiib", "dx.types.ResBind"}, {'D', "iiii", "dx.types.Dimensions"},
        {'4', "iiii", "dx.types.fouri32"}, {'W', "wwww", "dx.types.fouri16"},
        {'2', "ii", "dx.types.twoi32"},    {'K', "i1", "dx.types.i32c"},
        {'S', "ff", "dx.types.SamplePos"}, {'L', "ii", "dx.types.splitdouble"},
        {'N', "8", "dx.types.NodeHandle"}, {'M', "8", "dx.types.NodeRecordHandle"},
        {'n', "ii", "dx.types.NodeInfo"},  {'m', "ii", "dx.types.NodeRecordInfo"},
        {'X', "8", "dx.types.HitObject"},
    };
    size_t row = 0;
    while (row + 1 < COUNT(structs) && structs[row].letter != letter) row++;
    assert(structs[row].letter == letter);
    TypeId members[4];
    uint32_t count = 0;
    for (const char *member = structs[row].members; *member; member++)
        members[count++] = dx_letter_type(m, *member, overload);
    return type_named_struct(&m->types, str_from(structs[row].name), members, count);
}

static TypeId shaped_like(Module *m, TypeId overload, TypeId element) {
    const IrType *type = ir_type(m, overload);
    return type->kind == KIND_VECTOR ? type_vector(&m->types, element, type->count) : element;
}

TypeId dx_letter_type(Module *m, char letter, TypeId overload) {
    switch (letter) {
    case 'v': return TY_VOID;
    case '1': return TY_I1;
    case 'b': return TY_I8;
    case 'w': return TY_I16;
    case 'i': return TY_I32;
    case 'l': return TY_I64;
    case 'h': return TY_F16;
    case 'f': return TY_F32;
    case 'd': return TY_F64;
    case 'o': return overload;
    case 'e': return type_member(&m->types, overload, 0);
    case '?': return shaped_like(m, overload, TY_I1);
    case '#': return shaped_like(m, overload, TY_I32);
    case '8': return type_pointer(&m->types, TY_I8, 0);
    case 'p': return type_pointer(&m->types, TY_F32, 0);
    case 'R': return resource_result_type(m, overload);
    case 'C': return constant_row_type(m, overload);
    case 'V': return fixed_struct_type(m, overload == TY_I16 ? 'W' : '4', overload);
    default: return fixed_struct_type(m, letter, overload);
    }
}

Str dx_function_name(Module *m, DxOp op, TypeId overload) {
    Buffer name = start_name(m, STR("dx.op."));
    buffer_text(&name, dx_class_name(op));
    if (overload != TY_VOID) append_overload_name(&name, m, overload);
    return buffer_to_str(&name);
}

TypeId dx_function_type(Module *m, DxOp op, TypeId overload) {
    const char *signature = dx_signature(op);
    TypeId parameters[DX_MAX_OPERANDS + 1] = {TY_I32};
    uint32_t count = 1;
    for (; signature[count]; count++) parameters[count] = dx_letter_type(m, signature[count], overload);
    return type_function(&m->types, dx_letter_type(m, signature[0], overload), parameters, count, 0);
}

static AttributesId declaration_attributes(Module *m, DxAttribute attribute) {
#define ON_FUNCTION(name) \
    { .slot = SLOT_FUNCTION, .kind = ATTRIBUTE_##name }
    static const Attribute lists[][2] = {
        [FN_PLAIN] = {ON_FUNCTION(NO_UNWIND)},
        [FN_READ_NONE] = {ON_FUNCTION(NO_UNWIND), ON_FUNCTION(READ_NONE)},
        [FN_READ_ONLY] = {ON_FUNCTION(NO_UNWIND), ON_FUNCTION(READ_ONLY)},
        [FN_NO_DUPLICATE] = {ON_FUNCTION(NO_DUPLICATE), ON_FUNCTION(NO_UNWIND)},
        [FN_NO_RETURN] = {ON_FUNCTION(NO_RETURN), ON_FUNCTION(NO_UNWIND)},
        [FN_ARG_MEM_ONLY] = {ON_FUNCTION(NO_UNWIND), ON_FUNCTION(ARG_MEM_ONLY)},
    };
    return ir_attributes(m, lists[attribute], attribute == FN_PLAIN ? 1 : 2);
}

static uint64_t declaration_key(DxOp op, TypeId overload) { return (uint64_t)overload << 8 | dx_ops[op].dx_class; }

Value dx_declaration(const Module *m, DxOp op, TypeId overload) {
    return int_map_get(&m->dx_functions, declaration_key(op, overload));
}

Function *dx_function(Module *m, DxOp op, TypeId overload) {
    Value known = dx_declaration(m, op, overload);
    if (known && !ir_inst(m, known)->function->symbol.dropped) return ir_inst(m, known)->function;
    Function *function = ir_add_function(m, dx_function_name(m, op, overload), dx_function_type(m, op, overload));
    function->attributes = declaration_attributes(m, dx_classes[dx_ops[op].dx_class].attribute);
    int_map_set(m->arena, &m->dx_functions, declaration_key(op, overload), function->symbol.value);
    return function;
}

TypeId dx_overload_of(const Module *m, const Inst *call) {
    const DxOpInfo *info = &dx_ops[call->sub];
    if (!info->overloads) return TY_VOID;
    const char *signature = dx_signature(call->sub);
    if (signature[0] == 'o') return call->type;
    if (signature[0] == 'R' || signature[0] == 'C' || signature[0] == 'V') return type_member(&m->types, call->type, 0);
    for (uint32_t i = 1; signature[i]; i++)
        if (signature[i] == 'o') return i < call->count ? ir_type_of(m, call->arg[i]) : TY_NONE;
    return lowest_bit(info->overloads); /* its one overload shows only in its name */
}

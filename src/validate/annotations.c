/* The shape of the annotations on structs, functions and ray payloads. Drivers need none of them, but DXC leaves them
 * in libraries. */
#include "validate/annotations.h"
#include "validate/tuples.h"

enum { LIST_OF_STRUCTS, LIST_OF_FUNCTIONS };

typedef struct {
    const Module *m;
    IntMap sound_fields; /* many members may share one long node */
} Reader;

static bool is_integer_list(const Module *m, MdId list) {
    for (uint32_t i = 0; i < tuple_size(m, list); i++)
        if (!md_is_integer(m, tuple_item(m, list, i))) return false;
    return md_kind_of(m, list) == MD_TUPLE;
}

static bool is_pair_list(const Module *m, MdId list) {
    return md_kind_of(m, list) == MD_TUPLE && tuple_size(m, list) % 2 == 0;
}

static bool is_field(Reader *reader, MdId field, bool is_bit_field);

static bool is_field_property(Reader *reader, uint32_t tag, MdId value, bool is_bit_field) {
    const Module *m = reader->m;
    switch (tag) {
    case FIELD_MATRIX: return tuple_size(m, value) == 3 && is_integer_list(m, value);
    case FIELD_SEMANTIC:
    case FIELD_NAME: return md_kind_of(m, value) == MD_STRING;
    case FIELD_RESOURCE: return md_kind_of(m, value) == MD_VALUE;
    case FIELD_BIT_FIELDS:
        for (uint32_t i = 0; i < tuple_size(m, value); i++)
            if (is_bit_field || !is_field(reader, tuple_item(m, value, i), true)) return false;
        return md_kind_of(m, value) == MD_TUPLE;
    default: return tag > FIELD_MATRIX && tag <= FIELD_VECTOR_SIZE && md_is_integer(m, value);
    }
}

static bool is_field(Reader *reader, MdId field, bool is_bit_field) {
    const Module *m = reader->m;
    if (int_map_get(&reader->sound_fields, field)) return true;
    if (!is_pair_list(m, field)) return false;
    for (uint32_t i = 0; i < tuple_size(m, field); i += 2) {
        uint32_t tag = (uint32_t)md_as_integer(m, tuple_item(m, field, i));
        if (!is_field_property(reader, tag, tuple_item(m, field, i + 1), is_bit_field)) return false;
    }
    int_map_set(m->arena, &reader->sound_fields, field, true);
    return true;
}

static bool is_template_argument(const Module *m, MdId argument) {
    enum { A_TYPE, AN_INTEGER };
    uint64_t tag = md_as_integer(m, tuple_item(m, argument, 0));
    MdId value = tuple_item(m, argument, 1);
    return tuple_size(m, argument) == 2 &&
           (tag == A_TYPE ? md_kind_of(m, value) == MD_VALUE : tag == AN_INTEGER && md_is_integer(m, value));
}

static bool is_struct_extension(const Module *m, MdId extension) {
    enum { TEMPLATE_ARGUMENTS };
    if (!tuple_size(m, extension)) return true;
    MdId arguments = tuple_item(m, extension, 1);
    for (uint32_t i = 0; i < tuple_size(m, arguments); i++)
        if (!is_template_argument(m, tuple_item(m, arguments, i))) return false;
    return tuple_size(m, extension) == 2 && md_as_integer(m, tuple_item(m, extension, 0)) == TEMPLATE_ARGUMENTS &&
           md_kind_of(m, arguments) == MD_TUPLE;
}

/* Its size in a constant buffer; then, unless the struct is empty, a field for each member and maybe an extension. */
static bool is_struct_annotation(Reader *reader, const IrType *type, MdId annotation) {
    const Module *m = reader->m;
    uint32_t size = tuple_size(m, annotation);
    if (type->kind != KIND_STRUCT || !md_is_integer(m, tuple_item(m, annotation, 0))) return false;
    if (size == 1) return true;
    for (uint32_t i = 0; i < type->count; i++)
        if (!is_field(reader, tuple_item(m, annotation, i + 1), false)) return false;
    return size <= type->count + 2 && is_struct_extension(m, tuple_item(m, annotation, type->count + 1));
}

/* The result, then each parameter: its direction, its field and its semantic indices. */
static bool is_function_annotation(Reader *reader, const Inst *function, MdId annotation) {
    const Module *m = reader->m;
    if (function->op != OP_FUNCTION || tuple_size(m, annotation) != ir_type(m, function->function->type)->count + 1)
        return false;
    for (uint32_t i = 0; i < tuple_size(m, annotation); i++) {
        MdId parameter = tuple_item(m, annotation, i);
        if (tuple_size(m, parameter) != 3 || !md_is_integer(m, tuple_item(m, parameter, 0)) ||
            !is_field(reader, tuple_item(m, parameter, 1), false) || !is_integer_list(m, tuple_item(m, parameter, 2)))
            return false;
    }
    return true;
}

static void check_annotation_list(Validator *v, Reader *reader, MdId list) {
    const Module *m = v->m;
    uint64_t tag = md_as_integer(m, tuple_item(m, list, 0));
    bool is_odd = v->shader->dxil_version >= 0x12 && (tag > LIST_OF_FUNCTIONS || tuple_size(m, list) < 3);
    if (is_odd || tuple_size(m, list) % 2 == 0 || !md_is_integer(m, tuple_item(m, list, 0))) {
        REPORT(v, "Meta.WellFormed", "a node of dx.typeAnnotations must hold the tag 0 or 1, and then pairs");
        return;
    }
    for (uint32_t i = 1; i < tuple_size(m, list); i += 2) {
        const Inst *subject = md_as_value(m, tuple_item(m, list, i));
        MdId annotation = tuple_item(m, list, i + 1);
        bool is_sound = tag == LIST_OF_STRUCTS ? is_struct_annotation(reader, ir_type(m, subject->type), annotation)
                                               : is_function_annotation(reader, subject, annotation);
        if (!is_sound) {
            REPORT(v, "Meta.WellFormed", "the annotation of %s %u in dx.typeAnnotations is damaged",
                   tag == LIST_OF_STRUCTS ? "struct" : "function", i / 2);
            return;
        }
        if (tag == LIST_OF_STRUCTS) int_map_set(v->arena, &v->struct_annotations, subject->type, annotation);
    }
}

static bool is_payload_field(const Module *m, MdId field) {
    enum { ACCESS_TAG, EVERY_ACCESS = 0x3333 };
    for (uint32_t i = 0; i < tuple_size(m, field); i += 2)
        if (md_as_integer(m, tuple_item(m, field, i)) != ACCESS_TAG ||
            md_as_integer(m, tuple_item(m, field, i + 1)) & ~(uint64_t)EVERY_ACCESS)
            return false;
    return is_pair_list(m, field);
}

static bool is_payload_annotation(const Module *m, MdId annotation) {
    const IrType *type = ir_type(m, md_as_value(m, tuple_item(m, annotation, 1))->type);
    MdId fields = tuple_item(m, annotation, 2);
    if (md_as_integer(m, tuple_item(m, annotation, 0)) != LIST_OF_STRUCTS || tuple_size(m, annotation) % 2 == 0 ||
        type->kind != KIND_STRUCT || md_kind_of(m, fields) != MD_TUPLE || tuple_size(m, fields) != type->count)
        return false;
    for (uint32_t i = 0; i < type->count; i++)
        if (!is_payload_field(m, tuple_item(m, fields, i))) return false;
    return true;
}

static void check_payload_annotations(Validator *v) {
    const NamedMd *payloads = md_find_named(&v->m->metadata, STR("dx.dxrPayloadAnnotations"));
    if (!payloads) return;
    if (v->shader->model < 0x66) REPORT(v, "Meta.WellFormed", "dx.dxrPayloadAnnotations needs shader model 6.6");
    for (uint32_t i = 0; i < payloads->count; i++)
        if (!is_payload_annotation(v->m, payloads->operands[i]))
            REPORT(v, "Meta.WellFormed", "node %u of dx.dxrPayloadAnnotations is damaged", i);
}

void check_annotations(Validator *v) {
    look_at(v, (Place){0});
    check_payload_annotations(v);
    const NamedMd *lists = md_find_named(&v->m->metadata, STR("dx.typeAnnotations"));
    if (!lists) return;
    if (lists->count > 2) REPORT(v, "Meta.WellFormed", "dx.typeAnnotations has more than two nodes");
    Reader reader = {.m = v->m};
    for (uint32_t i = 0; i < MIN(lists->count, 2); i++) check_annotation_list(v, &reader, lists->operands[i]);
}

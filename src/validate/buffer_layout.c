/* Where annotations place the members of a constant buffer: inside their struct, and apart from each other. */
#include "validate/annotations.h"
#include "validate/ranges.h"
#include "validate/tuples.h"

enum { ROW_SIZE = 16, MAX_BUFFER_FIELDS = 1 << 22 };

typedef struct {
    uint32_t offset;
    uint32_t size; /* of one element, if it is an array */
    uint32_t count;
    TypeId element;
} Field;

/* The value of a tag; null if it is absent. */
static MdId field_property(const Module *m, MdId field, uint32_t tag) {
    for (uint32_t i = 0; i < MIN(tuple_size(m, field), 2 * (FIELD_VECTOR_SIZE + 1)); i += 2)
        if (md_as_integer(m, tuple_item(m, field, i)) == tag) return tuple_item(m, field, i + 1);
    return 0;
}

static uint32_t item_number(const Module *m, MdId tuple, uint32_t i) {
    return (uint32_t)md_as_integer(m, tuple_item(m, tuple, i));
}

static MdId annotation_of(const Validator *v, TypeId type) { return int_map_get(&v->struct_annotations, type); }

static uint32_t matrix_size(const Module *m, MdId matrix) {
    enum { COLUMN_MAJOR = 2 };
    bool by_column = item_number(m, matrix, 2) == COLUMN_MAJOR;
    return (item_number(m, matrix, by_column) - 1) * ROW_SIZE + item_number(m, matrix, !by_column) * 4;
}

static uint32_t element_size(const Validator *v, TypeId element, MdId field) {
    const Module *m = v->m;
    if (annotation_of(v, element)) return item_number(m, annotation_of(v, element), 0);
    MdId matrix = field_property(m, field, FIELD_MATRIX);
    if (is_struct(v, element)) return matrix ? matrix_size(m, matrix) : 0;
    unsigned bits = component_bits((uint32_t)md_as_integer(m, field_property(m, field, FIELD_COMPONENT_TYPE)));
    uint32_t size = bits == 64 ? 8 : bits == 16 && !uses_minimum_precision(v) ? 2 : 4;
    return ir_type(m, element)->kind == KIND_VECTOR ? size * ir_type(m, element)->count : size;
}

static Field read_field(const Validator *v, TypeId type, MdId annotation) {
    Field field = {.offset = (uint32_t)md_as_integer(v->m, field_property(v->m, annotation, FIELD_OFFSET)), .count = 1};
    for (; ir_type(v->m, type)->kind == KIND_ARRAY; type = ir_type(v->m, type)->element)
        field.count *= ir_type(v->m, type)->count;
    field.element = type;
    field.size = element_size(v, type, annotation);
    return field;
}

static void count_field(Validator *v) {
    if (++v->buffer_fields > MAX_BUFFER_FIELDS)
        job_fail(v->m->job, JOB_BAD_INPUT, NO_SPAN, "the constant buffers are past the limit of %d members in all",
                 MAX_BUFFER_FIELDS);
}

static void place_struct(Validator *v, Ranges *taken, TypeId type, uint32_t base);

static void place_field(Validator *v, Ranges *taken, Field field, uint32_t base, uint32_t room) {
    uint32_t stride = (uint32_t)align_up(field.size, ROW_SIZE), start = base + field.offset;
    uint32_t size = (field.count - 1) * stride + field.size;
    if (field.offset + size > room)
        REPORT(v, "Sm.CBufferElementOverflow", "the member at byte %u reaches past the end of its struct", start);
    else if (size && !annotation_of(v, field.element))
        VEC_PUSH(v->arena, taken, (Range){.first = start, .last = start + size - 1});
    else
        for (uint32_t i = 0; size && i < field.count; i++) place_struct(v, taken, field.element, start + i * stride);
}

static void place_struct(Validator *v, Ranges *taken, TypeId type, uint32_t base) {
    MdId annotation = annotation_of(v, type);
    uint32_t room = item_number(v->m, annotation, 0);
    count_field(v);
    if (!room || tuple_size(v->m, annotation) == 1) return;
    for (uint32_t i = 0; i < ir_type(v->m, type)->count; i++) {
        count_field(v);
        TypeId member = ir_type(v->m, type)->members[i];
        Field field = read_field(v, member, tuple_item(v->m, annotation, i + 1));
        if (member != field.element && field.offset % ROW_SIZE)
            REPORT(v, "Sm.CBufferArrayOffsetAlignment", "the array at byte %u does not start a row", field.offset);
        else
            place_field(v, taken, field, base, room);
    }
}

void check_buffer_layout(Validator *v, TypeId type) {
    if (!annotation_of(v, type)) return;
    Ranges taken = {0};
    place_struct(v, &taken, type, 0);
    const Range *overlap = ranges_find_overlap(&taken);
    if (overlap) REPORT(v, "Sm.CBufferOffsetOverlap", "two members both hold byte %u", overlap->first);
}

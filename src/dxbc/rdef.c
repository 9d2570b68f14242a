#include "dxbc/rdef.h"

/* Types refer to one another, so a small part can describe an endless or enormous tree. */
enum { MAX_TYPE_DEPTH = 64, MAX_TYPES_READ = 1 << 18 };

static _Noreturn void fail(const Rdef *rdef, const char *fault) {
    job_fail(rdef->job, JOB_BAD_INPUT, container_span(rdef->container, rdef->part->data), "the RDEF part %s", fault);
}

/* Record `position` of the table that starts at `table`. */
static const uint8_t *record(const Rdef *rdef, uint32_t table, uint32_t position, uint32_t size) {
    uint64_t start = table + (uint64_t)position * size;
    if (start + size > rdef->part->data.size) fail(rdef, "refers to bytes outside it");
    return rdef->part->data.data + start;
}

static uint32_t field(const uint8_t *record, size_t position) { return load_u32(record + 4 * position); }

static Str text(const Rdef *rdef, uint32_t offset) {
    return dxbc_part_text(rdef->job, rdef->container, rdef->part, offset);
}

static const uint8_t *header(const Rdef *rdef) { return record(rdef, 0, 0, 28); }

Rdef rdef_open(Job *job, const Container *container) {
    Rdef rdef = {.job = job, .container = container, .part = container_find(container, PART_RDEF)};
    if (!rdef.part) return rdef;
    const uint8_t *fields = header(&rdef);
    rdef.buffer_count = field(fields, 0);
    rdef.binding_count = field(fields, 2);
    rdef.model = (uint32_t)fields[17] << 4 | fields[16];
    rdef.creator = text(&rdef, field(fields, 6));
    return rdef;
}

RdefBinding rdef_binding(const Rdef *rdef, uint32_t position) {
    static const uint8_t files[INPUT_KIND_COUNT] = {
        REG_CONSTANT_BUFFER, REG_RESOURCE, REG_RESOURCE, REG_SAMPLER, REG_UAV, REG_RESOURCE, REG_UAV,
        REG_RESOURCE,        REG_UAV,      REG_UAV,      REG_UAV,     REG_UAV,
    };
    bool has_spaces = rdef->model >= 0x51;
    const uint8_t *fields = record(rdef, field(header(rdef), 3), position, has_spaces ? 40 : 32);
    if (field(fields, 1) >= INPUT_KIND_COUNT) fail(rdef, "has an unknown kind of binding");
    return (RdefBinding){
        .name = text(rdef, field(fields, 0)),
        .kind = field(fields, 1),
        .file = files[field(fields, 1)],
        .return_type = field(fields, 2),
        .dimension = field(fields, 3),
        .sample_count = field(fields, 4),
        .first_register = field(fields, 5),
        .count = field(fields, 6),
        .compares = field(fields, 7) & 2,
        .components = 1 + (field(fields, 7) >> 2 & 3),
        .space = has_spaces ? field(fields, 8) : 0,
        .id = has_spaces ? field(fields, 9) : 0,
    };
}

RdefBuffer rdef_buffer(const Rdef *rdef, uint32_t position) {
    const uint8_t *fields = record(rdef, field(header(rdef), 1), position, 24);
    return (RdefBuffer){text(rdef, field(fields, 0)), .variable_count = field(fields, 1),
                        .variables_at = field(fields, 2), .size = field(fields, 3), .kind = field(fields, 5)};
}

/* By D3D_SHADER_VARIABLE_TYPE. */
static const char *scalar_name(uint32_t scalar) {
    static const struct {
        uint8_t scalar;
        char name[11];
    } names[] = {{1, "bool"},      {2, "int"},        {3, "float"},       {19, "uint"},
                 {39, "double"},   {52, "min8float"}, {53, "min10float"}, {54, "min16float"},
                 {55, "min12int"}, {56, "min16int"},  {57, "min16uint"}};
    for (size_t i = 0; i < COUNT(names); i++)
        if (names[i].scalar == scalar) return names[i].name;
    return "void";
}

static Str number_type_name(Arena *arena, const RdefType *type, const char *scalar) {
    if (type->shape == SHAPE_SCALAR) return str_from(scalar);
    if (type->shape == SHAPE_VECTOR) return str_format(arena, "%s%u", scalar, type->columns);
    return str_format(arena, "%s%ux%u", scalar, type->rows, type->columns);
}

static RdefType read_type(Rdef *rdef, uint32_t offset, uint32_t depth) {
    if (depth > MAX_TYPE_DEPTH || ++rdef->types_read > MAX_TYPES_READ) fail(rdef, "has too many types within types");
    bool has_name = rdef->model >= 0x50;
    const uint8_t *fields = record(rdef, offset, 0, has_name ? 36 : 16);
    const char *scalar = scalar_name(load_u16(fields + 2));
    RdefType type = {
        .shape = load_u16(fields),
        .rows = load_u16(fields + 4),
        .columns = load_u16(fields + 6),
        .component_size = strcmp(scalar, "double") ? 4 : 8,
        .length = load_u16(fields + 8),
        .member_count = load_u16(fields + 10),
        .members_at = field(fields, 3),
        .depth = depth,
    };
    if (type.shape < SHAPE_OBJECT)
        type.name = number_type_name(&rdef->job->arena, &type, scalar);
    else if (has_name && field(fields, 8))
        type.name = text(rdef, field(fields, 8));
    return type;
}

RdefVariable rdef_variable(Rdef *rdef, const RdefBuffer *buffer, uint32_t position) {
    const uint8_t *fields = record(rdef, buffer->variables_at, position, rdef->model >= 0x50 ? 40 : 24);
    RdefVariable variable = {text(rdef, field(fields, 0)), .offset = field(fields, 1), .size = field(fields, 2),
                             .is_used = field(fields, 3) & 2};
    variable.type = read_type(rdef, field(fields, 4), 0);
    if (field(fields, 5))
        variable.default_value = (Bytes){record(rdef, field(fields, 5), 0, variable.size), variable.size};
    return variable;
}

RdefVariable rdef_member(Rdef *rdef, const RdefType *parent, uint32_t position) {
    const uint8_t *fields = record(rdef, parent->members_at, position, 12);
    RdefVariable member = {text(rdef, field(fields, 0)), .offset = field(fields, 2), .is_used = true};
    member.type = read_type(rdef, field(fields, 1), parent->depth + 1);
    return member;
}

/* Gives converted resources the names and layouts that the RDEF part records. */
#include "dxbc/converter.h"
#include "dxbc/rdef.h"

typedef struct {
    Rdef rdef;
    Arena *arena;
    uint32_t row_size; /* 16 in a constant buffer, whose array elements and matrix rows start on one; else 1 */
} Describer;

static void describe_variable(Describer *d, const RdefVariable *variable, SourceLayout *layout);

/* The last of a run is not padded. */
static void set_run(const Describer *d, SourceLayout *layout, uint32_t length, uint32_t item_size) {
    layout->length = length;
    layout->stride = (uint32_t)align_up(item_size, d->row_size);
    layout->size = length ? (length - 1) * layout->stride + item_size : 0;
}

static void describe_element(Describer *d, const RdefType *type, SourceLayout *layout) {
    layout->type_name = type->name;
    if (type->shape == SHAPE_ROW_MAJOR)
        set_run(d, layout, type->rows, type->columns * type->component_size);
    else if (type->shape == SHAPE_COLUMN_MAJOR)
        set_run(d, layout, type->columns, type->rows * type->component_size);
    else if (type->shape < SHAPE_OBJECT)
        layout->size = type->columns * type->component_size;
    SourceLayout *members = NEW_ARRAY(d->arena, SourceLayout, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++) {
        RdefVariable member = rdef_member(&d->rdef, type, i);
        describe_variable(d, &member, &members[i]);
        layout->size = MAX(layout->size, members[i].offset + members[i].size);
    }
    layout->members = members;
    layout->member_count = type->member_count;
}

static void describe_variable(Describer *d, const RdefVariable *variable, SourceLayout *layout) {
    *layout = (SourceLayout){.name = variable->name, .offset = variable->offset};
    if (!variable->type.length) {
        describe_element(d, &variable->type, layout);
        return;
    }
    SourceLayout *element = NEW(d->arena, SourceLayout);
    describe_element(d, &variable->type, element);
    set_run(d, layout, variable->type.length, element->size);
    layout->type_name = str_format(d->arena, "%.*s[%u]", STR_ARG(element->type_name), layout->length);
    layout->members = element;
    layout->member_count = 1;
}

/* A structured buffer has one variable, its element. */
static const SourceLayout *describe_buffer(Describer *d, const RdefBuffer *buffer) {
    d->row_size = buffer->kind == BUFFER_ELEMENT ? 1 : 16;
    VEC(SourceLayout) members = {0};
    for (uint32_t i = 0; i < buffer->variable_count; i++) {
        RdefVariable variable = rdef_variable(&d->rdef, buffer, i);
        VEC_PUSH(d->arena, &members, (SourceLayout){0});
        describe_variable(d, &variable, &VEC_LAST(&members));
    }
    SourceLayout *layout = NEW(d->arena, SourceLayout);
    *layout = (SourceLayout){
        .type_name = buffer->name, .size = buffer->size, .members = members.items, .member_count = members.count};
    if (buffer->kind == BUFFER_ELEMENT && members.count == 1) {
        members.items->name = (Str){0};
        layout->type_name = str_format(d->arena, "%.*s[]", STR_ARG(members.items->type_name));
        layout->stride = buffer->size;
    }
    return layout;
}

void dxbc_describe_resources(Converter *c) {
    Describer d = {rdef_open(c->job, &c->program->container), c->arena, 0};
    StrMap buffers = {0};
    for (uint32_t i = 0; i < d.rdef.buffer_count; i++)
        str_map_set(c->arena, &buffers, rdef_buffer(&d.rdef, i).name, i + 1);
    for (uint32_t i = 0; i < d.rdef.binding_count; i++) {
        RdefBinding binding = rdef_binding(&d.rdef, i);
        Resource *resource =
            dxbc_find_resource(c, binding.file, d.rdef.model >= 0x51 ? binding.id : binding.first_register);
        if (!resource) continue;
        resource->name = binding.name;
        uint32_t buffer_number = str_map_get(&buffers, binding.name);
        if (!buffer_number) continue;
        RdefBuffer buffer = rdef_buffer(&d.rdef, buffer_number - 1);
        resource->source.layout = describe_buffer(&d, &buffer);
    }
}

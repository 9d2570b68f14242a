/* Resource records to declarations. */
#include "shader/read.h"
#include "shader/tags.h"

/* Every class starts with these fields, and ends with a list of tags. */
enum { ID, SYMBOL, NAME, SPACE, FIRST_REGISTER, RANGE_SIZE, OWN_FIELDS };

/* Saturates, so that a struct of structs is not walked to its end. */
static uint32_t scalar_count(const Module *m, TypeId id) {
    enum { MANY = 255 };
    const IrType *type = ir_type(m, id);
    if (type->kind == KIND_VECTOR) return MIN(type->count, MANY);
    if (type->kind == KIND_ARRAY) return (uint32_t)MIN((uint64_t)type->count * scalar_count(m, type->element), MANY);
    if (type->kind != KIND_STRUCT) return 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->count && count < MANY; i++) count += MAX(scalar_count(m, type->members[i]), 1);
    return MIN(count, MANY);
}

/* From shader model 6.6 a library's global holds handles, and a cast of it keeps the resource's own type. */
static void read_symbol(Resource *resource, Fields in) {
    const Module *m = in.shader->m;
    resource->symbol = field_value(in, SYMBOL);
    const Inst *symbol = ir_inst(m, resource->symbol);
    if (symbol->op == OP_BITCAST && in.shader->model >= 0x66) resource->symbol = symbol->arg[0];
    if (ir_type(m, symbol->type)->kind != KIND_POINTER) return;
    TypeId type = ir_type(m, symbol->type)->element;
    resource->declared_type = type;
    while (ir_type(m, type)->kind == KIND_ARRAY) type = ir_type(m, type)->element;
    if (ir_type(m, type)->kind == KIND_STRUCT) resource->type = type;
}

static void read_view_tags(Resource *resource, Fields tags) {
    ResourceShape *shape = &resource->shape;
    if (shape->kind == RESOURCE_STRUCTURED_BUFFER) shape->size = 4;
    for (uint32_t i = 0; i < tags.count; i += 2) {
        uint32_t tag = field_u32(tags, i);
        uint32_t last_known = shape->resource_class == CLASS_UAV ? VIEW_TAG_REORDER_COHERENT : VIEW_TAG_STRIDE;
        if (tag > last_known)
            tags.shader->has_unknown_metadata = true;
        else if (tag == VIEW_TAG_COMPONENT_TYPE)
            shape->component_type = field_u32(tags, i + 1);
        else if (tag == VIEW_TAG_STRIDE)
            shape->size = field_u32(tags, i + 1);
        else if (tag == VIEW_TAG_FEEDBACK)
            shape->variant = field_u32(tags, i + 1);
        else if (tag == VIEW_TAG_ATOMIC64)
            resource->atomic64 = field_u64(tags, i + 1);
        else
            shape->reorder_coherent = field_u64(tags, i + 1);
    }
}

static void read_view(Resource *resource, Fields in) {
    const Module *m = in.shader->m;
    ResourceShape *shape = &resource->shape;
    shape->kind = field_u32(in, OWN_FIELDS);
    if (shape->resource_class == CLASS_SRV) {
        shape->sample_count = field_u32(in, OWN_FIELDS + 1);
    } else {
        shape->globally_coherent = field_u64(in, OWN_FIELDS + 1);
        shape->has_counter = field_u64(in, OWN_FIELDS + 2);
        shape->rasteriser_ordered = field_u64(in, OWN_FIELDS + 3);
    }
    if (resource_is_typed(shape->kind) && resource->type)
        shape->component_count = scalar_count(m, type_member(&m->types, resource->type, 0));
    read_view_tags(resource, fields_in_pairs(in.shader, in.items[in.count - 1], in.what));
}

static void read_constant_buffer(ResourceShape *shape, Fields in) {
    shape->kind = RESOURCE_CBUFFER;
    shape->size = field_u32(in, OWN_FIELDS);
    Fields tags = fields_in_pairs(in.shader, in.items[in.count - 1], in.what);
    for (uint32_t i = 0; i < tags.count; i += 2) {
        if (field_u32(tags, i) != CBUFFER_TAG_IS_TBUFFER)
            in.shader->has_unknown_metadata = true;
        else if (field_u64(tags, i + 1))
            shape->kind = RESOURCE_TBUFFER;
    }
}

static Resource *read_resource(Shader *shader, ResourceClass resource_class, MdId record) {
    static const uint8_t field_counts[] = {[CLASS_SRV] = 9, [CLASS_UAV] = 11, [CLASS_CBV] = 8, [CLASS_SAMPLER] = 8};
    Fields in = fields_exactly(shader, record, "a resource", field_counts[resource_class]);
    Resource *resource = NEW(shader->m->arena, Resource);
    resource->declaration = record;
    resource->shape.resource_class = resource_class;
    resource->id = field_u32(in, ID);
    resource->name = field_text(in, NAME);
    resource->space = field_u32(in, SPACE);
    resource->first_register = field_u32(in, FIRST_REGISTER);
    resource->count = field_u32(in, RANGE_SIZE);
    read_symbol(resource, in);
    if (resource_class == CLASS_CBV) {
        read_constant_buffer(&resource->shape, in);
    } else if (resource_class == CLASS_SAMPLER) {
        resource->shape.kind = RESOURCE_SAMPLER;
        resource->shape.variant = field_u32(in, OWN_FIELDS);
    } else {
        read_view(resource, in);
    }
    return resource;
}

void read_resources(Shader *shader, MdId lists) {
    if (!lists) return;
    Fields classes = fields_exactly(shader, lists, "the resources", RESOURCE_CLASS_COUNT);
    for (uint32_t c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        Fields records = field_tuple(classes, c);
        for (uint32_t i = 0; i < records.count; i++) {
            Resource *resource = read_resource(shader, c, records.items[i]);
            VEC_PUSH(shader->m->arena, &shader->resources[c], resource);
        }
    }
}

/* Moves the resources of DXIL or converted DXBC to other registers. */
#include "dxilc/options.h"
#include "shader/containers.h"

static dxilc_binding_part part_of_class(uint32_t resource_class) {
    static const uint8_t parts[] = {[CLASS_SRV] = DXILC_PART_SRV,
                                    [CLASS_UAV] = DXILC_PART_UAV,
                                    [CLASS_CBV] = DXILC_PART_CBV,
                                    [CLASS_SAMPLER] = DXILC_PART_SAMPLER};
    return parts[resource_class];
}

typedef struct {
    const dxilc_options *options;
    IntMap by_part[DXILC_PART_COUNT]; /* 1 + an index into the options' bindings, by space and register */
} BindingMap;

static dxilc_register by_formula(Job *job, const dxilc_binding_formula *formula, const Resource *resource) {
    uint64_t space = formula->first.space + (uint64_t)resource->space * formula->space_per_group;
    uint64_t group_start = formula->first.index + (uint64_t)resource->space * formula->index_per_group;
    uint64_t offset = (uint64_t)resource->first_register * formula->index_per_binding;
    if (space > UINT32_MAX || group_start > UINT32_MAX || group_start + offset > UINT32_MAX)
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "the binding formula puts %c%u of space %u past the last register",
                 register_letter(resource->shape.resource_class), resource->first_register, resource->space);
    return (dxilc_register){(uint32_t)space, (uint32_t)(group_start + offset)};
}

static Resource moved(Job *job, const BindingMap *map, Resource resource) {
    const dxilc_options *options = map->options;
    if (resource_awaits_linking(&resource)) return resource;
    uint64_t key = register_rank(resource.space, resource.first_register);
    uint32_t found = int_map_get(&map->by_part[part_of_class(resource.shape.resource_class)], key);
    if (!found) found = int_map_get(&map->by_part[DXILC_PART_ANY], key);
    if (!found && options->unmapped == DXILC_UNMAPPED_KEEP) return resource;
    if (!found && options->unmapped == DXILC_UNMAPPED_ERROR)
        job_fail(job, JOB_BAD_OPTIONS, NO_SPAN, "the bindings have no entry for %c%u of space %u",
                 register_letter(resource.shape.resource_class), resource.first_register, resource.space);
    const dxilc_binding *binding = found ? &options->bindings[found - 1] : NULL;
    if (binding && binding->flags & ~(uint32_t)DXILC_BINDING_UNCLAMPED)
        job_fail(job, JOB_UNSUPPORTED, NO_SPAN,
                 "dynamic offsets, lengths and clamping cannot be added to DXBC or DXIL");
    dxilc_register target = binding ? binding->target : by_formula(job, &options->formula, &resource);
    if (binding && binding->array_size && resource.count != 1) resource.count = binding->array_size;
    resource.was_moved = true;
    resource.source.group = resource.space;
    resource.source.binding = resource.first_register;
    resource.space = target.space;
    resource.first_register = target.index;
    return resource;
}

/* Both kinds of call give the register as a number that counts from the start of the space. */
static void move_handle(Module *m, Value call, Value previous, const Resource *from, const Resource *to) {
    Value *arg = ir_inst(m, call)->arg;
    bool by_binding = dx_is(ir_inst(m, call), DX_CreateHandleFromBinding);
    Value *index = &arg[by_binding ? 2 : 3];
    uint32_t shift = to->first_register - from->first_register;
    if (by_binding) arg[1] = resource_to_binding(m, to);
    if (ir_is_const(m, *index)) {
        *index = ir_i32(m, (uint32_t)ir_bits(m, *index) + shift);
    } else if (shift) {
        Value terms[] = {*index, ir_i32(m, shift)};
        Inst sum = {.op = OP_ADD, .type = TY_I32, .count = 2, .arg = COPY_ARRAY(m->arena, Value, terms, 2)};
        *index = ir_add_value(m, sum, NO_SPAN);
        ir_insert_after(m, ir_inst(m, call)->block, previous, *index);
    }
}

static bool names_a_register(const Inst *inst) {
    return (dx_is(inst, DX_CreateHandle) || dx_is(inst, DX_CreateHandleFromBinding)) &&
           inst->count == dx_operand_count(inst->sub) + 1;
}

static void move_handles(Shader *shader, const BindingMap *map, BlockId block) {
    Module *m = shader->m;
    Value previous = 0;
    IR_EACH_INST (m, v, block) {
        if (names_a_register(ir_inst(m, v))) {
            const Resource *from = shader_trace_handle(shader, v).resource;
            if (!from)
                job_fail(m->job, JOB_BAD_INPUT, m->spans[v],
                         "a handle names no declared resource, so it cannot be moved");
            Resource to = moved(m->job, map, *from);
            move_handle(m, v, previous, from, &to);
        }
        previous = v;
    }
}

static void move_declaration(Module *m, const BindingMap *map, Resource *resource) {
    enum { FIRST_FIELD = 3 };
    *resource = moved(m->job, map, *resource);
    if (!resource->declaration) return;
    uint32_t numbers[] = {resource->space, resource->first_register, resource->count};
    MdId *fields = md_node(&m->metadata, resource->declaration)->operands;
    for (size_t i = 0; i < COUNT(numbers); i++) fields[FIRST_FIELD + i] = md_value(&m->metadata, ir_i32(m, numbers[i]));
}

bool options_rebind(const dxilc_options *options) {
    return options->binding_count || options->unmapped != DXILC_UNMAPPED_KEEP;
}

void shader_rebind(Shader *shader, const dxilc_options *options) {
    Module *m = shader->m;
    BindingMap map = {.options = options};
    for (uint32_t i = 0; i < options->binding_count; i++) {
        const dxilc_binding *binding = &options->bindings[i];
        int_map_set(m->arena, &map.by_part[binding->part], register_rank(binding->group, binding->binding), i + 1);
    }
    VEC_EACH (Function *, function, &m->functions)
        VEC_EACH (const BlockId, block, &(*function)->blocks) move_handles(shader, &map, *block);
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++)
        VEC_EACH (Resource *, resource, &shader->resources[c]) move_declaration(m, &map, *resource);
    shader->resource_index = NULL;
}

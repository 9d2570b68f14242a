/* From a handle back to its resource. */
#include "shader/shader.h"

/* Unreachable code in a module that we read may derive a handle from itself. */
enum { LONGEST_CHAIN = 256 };

/* Both hold 1 + a position in the class's list. */
typedef struct ResourceIndex {
    IntMap by_register[RESOURCE_CLASS_COUNT], by_global[RESOURCE_CLASS_COUNT];
} ResourceIndex;

static const ResourceIndex *resource_index(Shader *shader) {
    if (shader->resource_index) return shader->resource_index;
    Arena *arena = shader->m->arena;
    ResourceIndex *index = NEW(arena, ResourceIndex);
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++)
        for (uint32_t i = shader->resources[c].count; i > 0; i--) {
            const Resource *resource = shader->resources[c].items[i - 1];
            int_map_set(arena, &index->by_register[c], register_rank(resource->space, resource->first_register), i);
            if (ir_inst(shader->m, resource->symbol)->op == OP_GLOBAL)
                int_map_set(arena, &index->by_global[c], resource->symbol, i);
        }
    return shader->resource_index = index;
}

Resource *shader_resource_of_global(Shader *shader, Value global) {
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        uint32_t found = int_map_get(&resource_index(shader)->by_global[c], global);
        if (found) return shader->resources[c].items[found - 1];
    }
    return NULL;
}

/* Of several alternatives the first stands for all, as it does for Microsoft's validator. */
static const Inst *first_alternative(const Module *m, Value *v) {
    for (int steps = 0; steps < LONGEST_CHAIN; steps++) {
        const Inst *inst = ir_inst(m, *v);
        if (inst->op == OP_SELECT)
            *v = inst->arg[1];
        else if (inst->op == OP_PHI && inst->count)
            *v = inst->arg[0];
        else
            break;
    }
    return ir_inst(m, *v);
}

static Resource *resource_by_id(Shader *shader, Value resource_class, Value id) {
    const Module *m = shader->m;
    if (!ir_is_const(m, resource_class) || ir_bits(m, resource_class) >= RESOURCE_CLASS_COUNT) return NULL;
    const ResourceList *list = &shader->resources[ir_bits(m, resource_class)];
    const Inst *number = first_alternative(m, &id);
    return number->op == OP_CONST && number->bits < list->count ? list->items[number->bits] : NULL;
}

/* `binding` is a %dx.types.ResBind. */
static Resource *resource_by_binding(Shader *shader, Value binding) {
    uint64_t members[RES_BIND_MEMBERS];
    if (!binding_members(shader->m, binding, members) || members[RES_BIND_CLASS] >= RESOURCE_CLASS_COUNT) return NULL;
    uint64_t place = register_rank((uint32_t)members[RES_BIND_SPACE], (uint32_t)members[RES_BIND_FIRST]);
    uint32_t found = int_map_get(&resource_index(shader)->by_register[members[RES_BIND_CLASS]], place);
    Resource *resource = found ? shader->resources[members[RES_BIND_CLASS]].items[found - 1] : NULL;
    return resource && resource_last_register(resource) == members[RES_BIND_LAST] ? resource : NULL;
}

static Resource *resource_by_load(Shader *shader, Value loaded) {
    const Inst *load = ir_inst(shader->m, loaded);
    return load->op == OP_LOAD ? shader_resource_of_global(shader, ir_pointer_root(shader->m, load->arg[0])) : NULL;
}

static bool is_call(const Inst *inst, DxOp op, uint32_t operands) { return dx_is(inst, op) && inst->count > operands; }

HandleOrigin shader_trace_handle(Shader *shader, Value handle) {
    const Module *m = shader->m;
    HandleOrigin origin = {.shape.kind = RESOURCE_INVALID};
    const Inst *inst = first_alternative(m, &handle);
    bool annotated = is_call(inst, DX_AnnotateHandle, 2);
    if (annotated) origin.shape = shape_from_constant(m, inst->arg[2]);
    for (int steps = 0; steps < LONGEST_CHAIN && is_call(inst, DX_AnnotateHandle, 2); steps++) {
        handle = inst->arg[1];
        inst = first_alternative(m, &handle);
    }
    if (is_call(inst, DX_CreateHandle, 2))
        origin.resource = resource_by_id(shader, inst->arg[1], inst->arg[2]);
    else if (is_call(inst, DX_CreateHandleFromBinding, 1))
        origin.resource = resource_by_binding(shader, inst->arg[1]);
    else if (is_call(inst, DX_CreateHandleForLib, 1))
        origin.resource = resource_by_load(shader, inst->arg[1]);
    else if (!dx_is(inst, DX_CreateHandleFromHeap))
        return origin;
    origin.creation = handle;
    if (origin.resource && !annotated) origin.shape = origin.resource->shape;
    return origin;
}

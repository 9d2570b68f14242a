/* Where handles come from, and what they give access to. */
#include "validate/operations.h"

#define BAD_OPERAND(v, ...) REPORT(v, "Instr.OpConstRange", __VA_ARGS__)

/* Operands of CreateHandle. */
enum { CREATE_CLASS = 1, CREATE_RANGE, CREATE_INDEX };

static const Resource *created_resource(const Validator *v, const Inst *create) {
    if (create->count <= CREATE_INDEX) return NULL;
    const Inst *resource_class = operand(v, create, CREATE_CLASS), *range = operand(v, create, CREATE_RANGE);
    if (resource_class->op != OP_CONST || range->op != OP_CONST || resource_class->bits >= RESOURCE_CLASS_COUNT)
        return NULL;
    const ResourceList *list = &v->shader->resources[resource_class->bits];
    return range->bits < list->count ? list->items[range->bits] : NULL;
}

/* From model 6.6 only the annotation counts: a handle that lacks one is unknown, though its resource is not. */
ResourceShape shape_of_handle(Validator *v, Value handle) {
    const Inst *inst = ir_inst(v->m, handle);
    bool is_library = shader_is_library(v->shader);
    const Resource *resource = NULL;
    if (dx_is(inst, DX_CreateHandle) && !is_library) resource = created_resource(v, inst);
    if (dx_is(inst, DX_CreateHandleForLib) && is_library) resource = shader_trace_handle(v->shader, handle).resource;
    ResourceShape shape = {0};
    if (resource) shape = resource->shape;
    if (dx_is(inst, DX_AnnotateHandle) && inst->count == 3) shape = shape_from_constant(v->m, inst->arg[2]);
    if (shape.kind == RESOURCE_INVALID) shape.resource_class = RESOURCE_CLASS_COUNT;
    return shape;
}

static bool is_undefined(const Inst *handle) { return handle->op == OP_UNDEF || handle->op == OP_NULL; }

void check_handle_operands(Validator *v, Call *call, unsigned operands) {
    for (uint32_t i = 1; operands >> i; i++) {
        if (!(operands >> i & 1)) continue;
        if (is_undefined(operand(v, call->inst, i)))
            REPORT(v, "Instr.NoReadingUninitialized", "the handle in operand %u is undefined", i);
        if (dx_signature(call->op)[i] != 'H') continue;
        ResourceShape shape = shape_of_handle(v, call->inst->arg[i]);
        if (shape.kind == RESOURCE_INVALID)
            REPORT(v, "Instr.HandleNotFromCreateHandle",
                   "operand %u must come straight from a call that creates or annotates a valid handle", i);
        if (shape.reorder_coherent && v->shader->model < 0x69)
            REPORT(v, "Instr.ReorderCoherentRequiresSM69", "a reorder-coherent view needs shader model 6.9");
        *(i == 1 ? &call->resource : &call->sampler) = shape;
    }
}

static void check_register(Validator *v, const Inst *index, uint32_t first, uint32_t last) {
    if (index->op == OP_CONST && (index->bits < first || index->bits > last))
        BAD_OPERAND(v, "register %u is outside the range from %u to %u", (uint32_t)index->bits, first, last);
}

static void check_create_handle(Validator *v, const Inst *inst) {
    if (shader_is_library(v->shader) || v->shader->dxil_version >= 0x16)
        REPORT(v, "Sm.OpcodeInInvalidFunction",
               "CreateHandle is not for libraries, nor for shader model 6.6 and later");
    if (shader_is_library(v->shader)) return;
    const Resource *resource = created_resource(v, inst);
    if (!resource) {
        BAD_OPERAND(v, "the class and id must be literals that name a resource");
        return;
    }
    const Inst *index = operand(v, inst, CREATE_INDEX);
    if (index->op != OP_CONST && ir_type(v->m, resource->declared_type)->kind != KIND_ARRAY)
        BAD_OPERAND(v, "the resource is no array, so its register must be a literal");
    check_register(v, index, resource->first_register, resource_last_register(resource));
}

static void check_create_from_binding(Validator *v, const Inst *inst) {
    uint64_t members[RES_BIND_MEMBERS];
    if (!binding_members(v->m, inst->arg[1], members) || (uint32_t)members[RES_BIND_CLASS] >= RESOURCE_CLASS_COUNT)
        BAD_OPERAND(v, "the binding must be a constant with a class of resource");
    else
        check_register(v, operand(v, inst, 2), (uint32_t)members[RES_BIND_FIRST], (uint32_t)members[RES_BIND_LAST]);
}

void check_handle_creation(Validator *v, const Call *call) {
    if (call->op == DX_CreateHandle) check_create_handle(v, call->inst);
    if (call->op == DX_CreateHandleFromBinding) check_create_from_binding(v, call->inst);
    if (call->op == DX_CreateHandleFromHeap) require_literal(v, call, 2, "choice of heap");
    if (call->op == DX_CreateHandleForLib && !shader_is_library(v->shader))
        REPORT(v, "Sm.OpcodeInInvalidFunction", "CreateHandleForLib is only for libraries");
    if (call->op == DX_AnnotateHandle && shape_from_constant(v->m, call->inst->arg[2]).kind == RESOURCE_INVALID)
        BAD_OPERAND(v, "the properties must be a constant with a kind of resource");
    if (call->op == DX_AnnotateHandle && is_undefined(operand(v, call->inst, 1)))
        REPORT(v, "Instr.NoReadingUninitialized", "the handle to annotate is undefined");
}

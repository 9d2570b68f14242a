/* Resources get their final ids and symbols, and their handles and accesses the form that the model needs. */
#include "dxilc/options.h"
#include "shader/finish.h"

enum { HANDLE_CLASS = 1, HANDLE_ID, HANDLE_INDEX, HANDLE_NON_UNIFORM };

/* Makes `call` another operation, keeping its Value and place. */
static void set_dx_call(Module *m, Value call, DxOp op, TypeId overload, const Value *operands) {
    const Function *callee = dx_function(m, op, overload);
    uint32_t count = dx_operand_count(op);
    Value *arg = NEW_UNINITIALISED(m->arena, Value, count + 1);
    arg[0] = ir_i32(m, op);
    memcpy(arg + 1, operands, count * sizeof *arg);
    Inst *inst = ir_inst(m, call);
    inst->sub = (uint16_t)op;
    inst->type = ir_type(m, callee->type)->element;
    inst->aux = callee->symbol.value;
    inst->count = count + 1;
    inst->arg = arg;
}

Value new_dx_call(Module *m, DxOp op, TypeId overload, const Value *operands, Span span) {
    Value call = ir_add_value(m, (Inst){.op = OP_DX}, span);
    set_dx_call(m, call, op, overload, operands);
    return call;
}

static Value insert_before(Module *m, struct Place *place, Value v) {
    ir_insert_after(m, ir_inst(m, place->call)->block, place->previous, v);
    return place->previous = v;
}

static Value insert_inst(Module *m, struct Place *place, Inst inst) {
    inst.arg = COPY_ARRAY(m->arena, Value, inst.arg, inst.count);
    return insert_before(m, place, ir_add_value(m, inst, m->spans[place->call]));
}

static TypeId range_type(Module *m, const Resource *resource, TypeId element) {
    if (resource->count == 1) return element;
    return type_array(&m->types, element, resource->count == UNBOUNDED ? 0 : resource->count);
}

static void add_symbol(Shader *shader, Resource *resource) {
    Module *m = shader->m;
    resource->type = shape_to_type(m, &resource->shape);
    resource->declared_type = range_type(m, resource, resource->type);
    if (!shader_is_library(shader)) {
        resource->symbol = ir_undef(m, type_pointer(&m->types, resource->declared_type, SPACE_PRIVATE));
        return;
    }
    TypeId held = shader->model >= 0x66 ? dx_letter_type(m, 'H', TY_VOID) : resource->type;
    Str name = str_format(m->arena, "resource.%c%u", register_letter(resource->shape.resource_class), resource->id);
    Global *global = ir_add_global(m, name, range_type(m, resource, held), SPACE_PRIVATE);
    global->constant = true;
    global->symbol.alignment = (uint8_t)encode_alignment(4);
    resource->symbol = global->symbol.value;
}

static Value load_from_global(Module *m, struct Place *place, const Resource *resource, Value index, bool non_uniform) {
    Value pointer = resource->symbol;
    TypeId held = ir_inst(m, pointer)->global->type;
    if (resource->count != 1) {
        held = ir_type(m, held)->element;
        Value path[] = {pointer, ir_i32(m, 0), index};
        Inst element = {.op = OP_GEP, .flags = FLAG_INBOUNDS, .count = COUNT(path), .arg = path};
        element.type = type_pointer(&m->types, held, SPACE_PRIVATE);
        pointer = ir_is_const(m, index) ? ir_const_expression(m, element) : insert_inst(m, place, element);
    }
    if (non_uniform) {
        MdId one = md_value(&m->metadata, ir_i32(m, 1));
        MdId mark = md_tuple(&m->metadata, &one, 1);
        ir_attach(m, pointer, md_kind(&m->metadata, STR("dx.nonuniform")), mark);
    }
    return insert_inst(m, place,
                       (Inst){.op = OP_LOAD, .sub = encode_alignment(4), .type = held, .count = 1, .arg = &pointer});
}

/* Folding can turn an index into a literal outside the range, which no validator accepts. */
static Value index_in_range(const Shader *shader, const Resource *resource, Value index) {
    if (!ir_is_const(shader->m, index)) return index;
    uint32_t first = shader_is_library(shader) ? 0 : resource->first_register;
    uint32_t offset = (uint32_t)ir_bits(shader->m, index) - first;
    uint32_t last_offset = resource_last_register(resource) - resource->first_register;
    return offset > last_offset ? ir_i32(shader->m, first + last_offset) : index;
}

static void settle_handle(Shader *shader, struct Place place, const Resource *resource) {
    Module *m = shader->m;
    Value *arg = ir_inst(m, place.call)->arg;
    Value index = arg[HANDLE_INDEX] = index_in_range(shader, resource, arg[HANDLE_INDEX]);
    if (ir_is_const(m, index)) arg[HANDLE_NON_UNIFORM] = ir_bool(m, false);
    if (shader->model < 0x66 && !shader_is_library(shader)) {
        arg[HANDLE_ID] = ir_i32(m, resource->id);
        return;
    }
    Value operands[3] = {0, index, arg[HANDLE_NON_UNIFORM]};
    DxOp create = shader_is_library(shader) ? DX_CreateHandleForLib : DX_CreateHandleFromBinding;
    operands[0] = shader_is_library(shader) ? load_from_global(m, &place, resource, index, ir_bits(m, operands[2]))
                                            : resource_to_binding(m, resource);
    TypeId overload = shader_is_library(shader) ? ir_type_of(m, operands[0]) : TY_VOID;
    if (shader->model < 0x66) {
        set_dx_call(m, place.call, create, overload, operands);
        return;
    }
    operands[0] = insert_before(m, &place, new_dx_call(m, create, overload, operands, m->spans[place.call]));
    operands[1] = shape_to_constant(m, &resource->shape);
    set_dx_call(m, place.call, DX_AnnotateHandle, TY_VOID, operands);
}

/* The older operations take the same operands, without the last one or two. */
static void use_older_buffer_access(Module *m, Value access) {
    const Inst *call = ir_inst(m, access);
    DxOp older = call->sub == DX_RawBufferLoad ? DX_BufferLoad : DX_BufferStore;
    set_dx_call(m, access, older, dx_overload_of(m, call), call->arg + 1);
}

/* A declaration that nothing calls is invalid. */
static void drop_declarations(Module *m, const Places *calls) {
    VEC_EACH (const struct Place, place, calls)
        ir_inst(m, ir_inst(m, place->call)->aux)->function->symbol.dropped = true;
    uint32_t kept = 0;
    VEC_EACH (Function *, function, &m->functions)
        if (!(*function)->symbol.dropped) m->functions.items[kept++] = *function;
    m->functions.count = kept;
}

static void keep_used(Shader *shader, ResourceList *list) {
    ResourceList kept = {0};
    VEC_EACH (Resource *, at, list) {
        Resource *resource = *at;
        if (!resource->used && !resource->keep) {
            if (shader->reflecting && resource->source.role == ROLE_BINDING)
                VEC_PUSH(shader->m->arena, &shader->dropped, resource);
            continue;
        }
        resource->id = kept.count;
        add_symbol(shader, resource);
        VEC_PUSH(shader->m->arena, &kept, resource);
    }
    *list = kept;
}

void settle_resources(Shader *shader, const Survey *survey) {
    Module *m = shader->m;
    Resource **by_first_id[RESOURCE_CLASS_COUNT];
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        by_first_id[c] = shader->resources[c].items;
        keep_used(shader, &shader->resources[c]);
    }
    shader->resource_index = NULL;
    require_separate_ranges(shader);
    if (shader->model >= 0x66 || shader_is_library(shader)) drop_declarations(m, &survey->handles);
    VEC_EACH (const struct Place, place, &survey->handles) {
        const Value *arg = ir_inst(m, place->call)->arg;
        settle_handle(shader, *place, by_first_id[ir_bits(m, arg[HANDLE_CLASS])][ir_bits(m, arg[HANDLE_ID])]);
    }
    if (shader->model >= 0x62 || !survey->raw_accesses.count) return;
    drop_declarations(m, &survey->raw_accesses);
    VEC_EACH (const struct Place, place, &survey->raw_accesses) use_older_buffer_access(m, place->call);
}

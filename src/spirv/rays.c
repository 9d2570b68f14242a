/* The ray-tracing stages, and ray queries. */
#include "lower/payload.h"
#include "lower/ray_query.h"
#include "spirv/stages.h"

enum { PAYLOAD_PARAMETER, ATTRIBUTE_PARAMETER };

static uint32_t parameter_count(Stage stage) {
    return stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT ? 2 : stage == STAGE_MISS || stage == STAGE_CALLABLE;
}

static uint32_t parameter_storage(Stage stage, uint32_t parameter) {
    if (parameter == ATTRIBUTE_PARAMETER) return SpvStorageClassHitAttributeKHR;
    return stage == STAGE_CALLABLE ? SpvStorageClassIncomingCallableDataKHR : SpvStorageClassIncomingRayPayloadKHR;
}

static uint32_t listed_variable(Translator *t, uint32_t storage) {
    uint32_t next = 0;
    return spirv_next_interface_variable(t, storage, &next);
}

/* DXIL wants both even where the source has none: then they are one word, and a triangle's barycentrics. */
static const DataType *parameter_type(Translator *t, uint32_t parameter) {
    uint32_t id = listed_variable(t, parameter_storage(t->stage, parameter));
    if (id) return spirv_variable_type(t, id)->data;
    return parameter == ATTRIBUTE_PARAMETER ? data_vector(COMP_F32, 2) : data_scalar(COMP_U32);
}

Entry *spirv_add_ray_entry(Shader *shader, Translator *scout) {
    Module *m = shader->m;
    TypeId parameters[2];
    uint32_t count = parameter_count(scout->stage);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = type_pointer(&m->types, payload_struct(m, parameter_type(scout, i)), SPACE_PRIVATE);
    if (ir_has_native_16_bit_layout(scout->m)) ir_use_native_16_bit_layout(m);
    const Entry *like = scout->l->entry;
    return shader_add_entry_with_parameters(shader, scout->stage, like->name, like->span,
                                            COPY_ARRAY(m->arena, TypeId, parameters, count), count);
}

static Place new_payload(Translator *t, const DataType *type) {
    return place_payload(t->l, type, ir_alloca(t->b, payload_struct(t->m, type)));
}

Place spirv_ray_variable(Translator *t, const DataType *type, uint32_t storage) {
    spirv_expect_stage(t, RAY_STAGES);
    if (storage == SpvStorageClassRayPayloadKHR || storage == SpvStorageClassCallableDataKHR)
        return new_payload(t, type);
    spirv_expect(t, listed_variable(t, storage) == t->in.id,
                 "is not the first of its storage class that the entry point lists");
    if (storage == SpvStorageClassHitAttributeKHR && t->stage == STAGE_INTERSECTION) return new_payload(t, type);
    for (uint32_t i = 0; i < parameter_count(t->stage); i++) {
        if (parameter_storage(t->stage, i) != storage) continue;
        Place place = place_payload(t->l, type, t->l->entry->function->first_parameter + i);
        place.root->frozen = i == ATTRIBUTE_PARAMETER;
        return place;
    }
    spirv_malformed(t, "has a storage class that a %s shader lacks", stage_name(t->stage));
}

/* An operation takes a whole struct of the caller's own, so anything else goes by way of a copy. */
static void call_with_payload(Translator *t, DxOp op, Value *operands, uint32_t count) {
    const Item *item = spirv_operand(t, t->in.count - 1, ITEM_PLACE);
    const Place *source = item->place;
    uint32_t storage = item->type->storage;
    bool is_own =
        (storage == SpvStorageClassRayPayloadKHR || storage == SpvStorageClassCallableDataKHR) && !source->depth;
    Place payload = is_own ? *source : new_payload(t, source->type);
    if (!is_own) place_copy(t->l, &payload, source);
    operands[count - 1] = payload_pointer(&payload);
    ir_dx(t->b, op, ir_type_of(t->m, operands[count - 1]), operands, count);
    if (!is_own) spirv_store(t, source, place_load(t->l, &payload));
}

static Descriptor scene_operand(Translator *t, uint32_t operand) {
    const Item *scene = spirv_operand(t, operand, ITEM_RESOURCE);
    spirv_expect_types(t, scene->type->opcode == SpvOpTypeAccelerationStructureKHR);
    return spirv_descriptor(scene->resource, &scene->resource.variable->binding);
}

/* DXIL's operands are SPIR-V's, scalar by scalar. */
void spirv_op_trace_ray(Translator *t) {
    spirv_expect_stage(t, dx_ops[DX_TraceRay].stages);
    Value operands[DX_MAX_OPERANDS] = {lower_handle(t->l, scene_operand(t, 0))};
    uint32_t count = 1;
    for (uint32_t i = 1; i < t->in.count - 1; i++)
        for (uint32_t k = 0; k < t->in.args[i].type->count; k++) operands[count++] = t->in.args[i].at[k];
    call_with_payload(t, DX_TraceRay, operands, count + 1);
}

void spirv_op_call_shader(Translator *t) {
    spirv_expect_stage(t, dx_ops[DX_CallShader].stages);
    call_with_payload(t, DX_CallShader, (Value[2]){spirv_scalar(t, 0)}, 2);
}

void spirv_op_report_hit(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_INTERSECTION));
    uint32_t id = listed_variable(t, SpvStorageClassHitAttributeKHR);
    Place attributes =
        id ? *spirv_item_of_kind(t, id, ITEM_PLACE)->place : new_payload(t, parameter_type(t, ATTRIBUTE_PARAMETER));
    if (!id) place_store(t->l, &attributes, val_zero(t->l, attributes.type));
    Value pointer = payload_pointer(&attributes);
    spirv_give_scalar(
        t, IR_DX(t->b, DX_ReportHit, ir_type_of(t->m, pointer), spirv_scalar(t, 0), spirv_scalar(t, 1), pointer));
}

void spirv_op_end_any_hit(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_ANY_HIT));
    ir_dx0(t->b, t->in.detail, TY_VOID);
    ir_unreachable(t->b);
}

void spirv_op_device_address(Translator *t) {
    spirv_unsupported(t, "an acceleration structure at a device address (OpConvertUToAccelerationStructureKHR)");
}

static Value query_operand(Translator *t) {
    const Item *query = spirv_operand(t, 0, ITEM_PLACE);
    spirv_expect_types(t, query->type->element->opcode == SpvOpTypeRayQueryKHR);
    return place_load_scalar(t->l, query->place);
}

void spirv_op_start_query(Translator *t) {
    Ray ray = {scene_operand(t, 1), spirv_scalar(t, 2), spirv_scalar(t, 3), .t_min = spirv_scalar(t, 5),
               .t_max = spirv_scalar(t, 7)};
    memcpy(ray.origin, t->in.args[4].at, sizeof ray.origin);
    memcpy(ray.direction, t->in.args[6].at, sizeof ray.direction);
    ray_query_start(t->l, query_operand(t), &ray);
}

void spirv_op_step_query(Translator *t) {
    Value operands[2] = {query_operand(t), t->in.count > 1 ? spirv_scalar(t, 1) : 0};
    Value result = ir_dx(t->b, t->in.detail, t->in.type ? TY_I1 : TY_VOID, operands, t->in.count);
    if (t->in.type) spirv_give_scalar(t, result);
}

void spirv_op_read_query(Translator *t) {
    bool committed = t->in.count > 1 && spirv_literal(t, t->in.operands[1]);
    Val field = ray_query_get(t->l, query_operand(t), t->in.detail, committed);
    spirv_expect_types(t, t->in.type->data && spirv_same_numbers(field.type, t->in.type->data));
    spirv_give(t, field);
}

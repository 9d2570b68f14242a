/* Variables of every address space, and the resources behind them. */
#include "lower/interface.h"
#include "lower/mesh.h"
#include "lower/scalar.h"
#include "lower/subgroup.h"
#include "wgsl/emit_state.h"

static ResourceKind texture_kind(WgslTexture texture) {
    static const uint8_t kinds[][2] = {
        [WGSL_1D] = {RESOURCE_TEXTURE_1D, RESOURCE_TEXTURE_1D_ARRAY},
        [WGSL_2D] = {RESOURCE_TEXTURE_2D, RESOURCE_TEXTURE_2D_ARRAY},
        [WGSL_3D] = {RESOURCE_TEXTURE_3D},
        [WGSL_CUBE] = {RESOURCE_TEXTURE_CUBE, RESOURCE_TEXTURE_CUBE_ARRAY},
    };
    if (texture.texture_class == WGSL_TEXTURE_MULTISAMPLED || texture.texture_class == WGSL_TEXTURE_DEPTH_MULTISAMPLED)
        return texture.arrayed ? RESOURCE_TEXTURE_2D_MS_ARRAY : RESOURCE_TEXTURE_2D_MS;
    return kinds[texture.dimension][texture.arrayed];
}

/* Every device loads the r32 formats, but only from a UAV that is declared with one component. */
static ResourceShape storage_texture_shape(WgslTexture texture) {
    static const uint8_t components[] = {COMP_UNORM_F32, COMP_SNORM_F32, COMP_U32, COMP_I32, COMP_F32};
    WgslFormat format = texture.format;
    bool single = format == WGSL_FORMAT_r32uint || format == WGSL_FORMAT_r32sint || format == WGSL_FORMAT_r32float ||
                  format == WGSL_FORMAT_r64uint;
    return (ResourceShape){CLASS_UAV, texture_kind(texture), components[wgsl_format_channels[format]],
                           .component_count = single ? 1 : 4};
}

static ResourceShape texture_shape(Emitter *e, const WgslType *type) {
    switch (type->texture.texture_class) {
    case WGSL_TEXTURE_STORAGE: return storage_texture_shape(type->texture);
    case WGSL_TEXTURE_EXTERNAL: return (ResourceShape){CLASS_SRV, RESOURCE_TEXTURE_2D, COMP_F32, .component_count = 4};
    case WGSL_TEXTURE_DEPTH:
    case WGSL_TEXTURE_DEPTH_MULTISAMPLED:
        return (ResourceShape){CLASS_SRV, texture_kind(type->texture), COMP_F32, .component_count = 1};
    default:
        return (ResourceShape){CLASS_SRV, texture_kind(type->texture),
                               emit_type(e, wgsl_scalar(type->scalar))->component, .component_count = 4};
    }
}

static ResourceShape resource_shape(Emitter *e, const WgslDecl *decl, const WgslType *type) {
    switch (type->kind) {
    case WGSL_TYPE_TEXTURE: return texture_shape(e, type);
    case WGSL_TYPE_SAMPLER: return (ResourceShape){CLASS_SAMPLER, RESOURCE_SAMPLER, .variant = SAMPLER_DEFAULT};
    case WGSL_TYPE_COMPARISON_SAMPLER:
        return (ResourceShape){CLASS_SAMPLER, RESOURCE_SAMPLER, .variant = SAMPLER_COMPARISON};
    case WGSL_TYPE_ACCELERATION_STRUCTURE: return (ResourceShape){CLASS_SRV, .kind = RESOURCE_ACCELERATION_STRUCTURE};
    default:
        if (decl->space != WGSL_SPACE_STORAGE) return (ResourceShape){CLASS_CBV, RESOURCE_CBUFFER, .size = type->size};
        return (ResourceShape){decl->access & WGSL_WRITE ? CLASS_UAV : CLASS_SRV, .kind = RESOURCE_RAW_BUFFER};
    }
}

static Binding *external_texture_parts(Emitter *e, Binding plane) {
    Binding *parts = NEW_UNINITIALISED(e->l->arena, Binding, EXTERNAL_PLANES + 1);
    for (int i = 0; i <= EXTERNAL_PLANES; i++) {
        parts[i] = plane;
        parts[i].part = (uint8_t)(i + 1);
    }
    bool is_dawn = e->l->options->external_layout == DXILC_EXTERNAL_DAWN;
    uint32_t size = is_dawn ? DAWN_EXTERNAL_BYTES : WGPU_EXTERNAL_BYTES;
    parts[EXTERNAL_PLANES].shape = (ResourceShape){CLASS_CBV, RESOURCE_CBUFFER, .size = size};
    for (int i = 0; i < EXTERNAL_PLANES - is_dawn; i++) lower_resolve(e->l, &parts[i]);
    lower_resolve(e->l, &parts[EXTERNAL_PLANES]);
    return parts;
}

static Descriptor declare_resource(Emitter *e, const WgslDecl *decl) {
    const WgslType *type = decl->type;
    Binding binding = {.name = decl->name, .span = decl->span};
    if (type->kind == WGSL_TYPE_BINDING_ARRAY) {
        binding.count = type->flags & WGSL_IS_RUNTIME_SIZED ? UNBOUNDED : wgsl_count(e->pipeline, type);
        type = type->element;
    }
    binding.shape = resource_shape(e, decl, type);
    binding.shape.globally_coherent = decl->is_coherent && binding.shape.resource_class == CLASS_UAV;
    binding.read_only =
        type->kind == WGSL_TYPE_TEXTURE && binding.shape.resource_class == CLASS_UAV && type->access == WGSL_READ;
    binding.source = (SourceBinding){decl->space == WGSL_SPACE_IMMEDIATE ? ROLE_IMMEDIATES : ROLE_BINDING, decl->group,
                                     decl->binding, NULL};
    if (e->l->shader->reflecting && decl->space != WGSL_SPACE_HANDLE) binding.source.layout = emit_layout(e, type);
    if (type->kind != WGSL_TYPE_TEXTURE || type->texture.texture_class != WGSL_TEXTURE_EXTERNAL) {
        lower_resolve(e->l, &binding); /* reflection lists it even if no live code uses it */
        return (Descriptor){.binding = COPY_ARRAY(e->l->arena, Binding, &binding, 1)};
    }
    if (binding.count) lower_unsupported(e->l, "an array of external textures");
    return (Descriptor){.binding = external_texture_parts(e, binding)};
}

static Place declare_buffer(Emitter *e, const WgslDecl *decl) {
    const WgslType *type = decl->type;
    const DataType *data = emit_type(e, type);
    Place place = place_buffer(e->l, data, declare_resource(e, decl));
    if (type->kind != WGSL_TYPE_BUFFER)
        place_measure(e->l, &place);
    else if (type->count)
        place_limit(e->l, &place, type->count);
    return place;
}

static Place declare_workgroup(Emitter *e, const WgslDecl *decl) {
    if (decl->type->kind == WGSL_TYPE_BUFFER)
        return place_workgroup_bytes(e->l, wgsl_count(e->pipeline, decl->type), decl->name);
    return place_workgroup(e->l, emit_type(e, decl->type), decl->name);
}

static Place declare_task_payload(Emitter *e, const WgslDecl *decl) {
    Lower *l = e->l;
    Place payload = place_task_payload(l, emit_type(e, decl->type));
    if (l->entry->stage == STAGE_MESH || !emit_guards(e, DXILC_NO_WORKGROUP_ZEROING)) return payload;
    BlockId after = lower_begin_if(l, int_test(l->b, ICMP_EQ, lower_system_input(l, INPUT_LOCAL_INDEX, 0), 0));
    place_store(l, &payload, val_zero(l, payload.type));
    ir_start_block(l->b, after);
    lower_barrier(l, BARRIER_SYNC_GROUP | BARRIER_GROUPSHARED);
    return payload;
}

void emit_variable(Emitter *e, const WgslDecl *decl, Operand *out) {
    Lower *l = e->l;
    if (decl->type->kind == WGSL_TYPE_RAY_QUERY) {
        out->query = emit_new_ray_query(e);
        return;
    }
    const DataType *type = emit_type(e, decl->type);
    if (emit_is_held_as_value(decl)) {
        out->value = val_keep(l, decl->initializer ? emit_value(e, decl->initializer) : val_zero(l, type));
        return;
    }
    out->place = place_variable(l, type);
    if (decl->initializer)
        emit_store(e, &out->place, decl->initializer);
    else if ((type->has_array || e->loop_depth) && emit_guards(e, DXILC_NO_VARIABLE_ZEROING))
        place_store(l, &out->place, val_zero(l, type));
}

typedef VEC(Place) Places;

static void emit_global(Emitter *e, const WgslDecl *decl, Places *workgroup) {
    if (!decl || e->globals[decl->index]) return;
    Operand *out = e->globals[decl->index] = NEW_UNINITIALISED(e->l->arena, Operand, 1);
    e->b->span = decl->span;
    if (decl->space == WGSL_SPACE_PRIVATE) {
        emit_variable(e, decl, out);
    } else if (decl->space == WGSL_SPACE_WORKGROUP) {
        out->place = declare_workgroup(e, decl);
        VEC_PUSH(e->l->arena, workgroup, out->place);
    } else if (decl->space == WGSL_SPACE_TASK_PAYLOAD) {
        out->place = declare_task_payload(e, decl);
    } else if (decl->space == WGSL_SPACE_HANDLE || decl->type->kind == WGSL_TYPE_BINDING_ARRAY) {
        out->descriptor = declare_resource(e, decl);
    } else {
        out->place = declare_buffer(e, decl);
    }
}

void emit_globals(Emitter *e) {
    const WgslPipeline *pipeline = e->pipeline;
    Places workgroup = {0};
    emit_global(e, pipeline->entry_point->payload, &workgroup);
    emit_global(e, pipeline->entry_point->mesh_output, &workgroup);
    for (uint32_t i = 0; i < pipeline->variables.count; i++) emit_global(e, pipeline->variables.items[i], &workgroup);
    e->b->span = e->l->entry->span;
    if (emit_guards(e, DXILC_NO_WORKGROUP_ZEROING)) lower_zero_workgroup(e->l, workgroup.items, workgroup.count);
}

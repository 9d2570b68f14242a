/* What front ends call while they build a shader. */
#include "dxilc/options.h"
#include "shader/finish.h"

Shader *shader_new(Module *m, Stage stage, const dxilc_options *options) {
    Shader *shader = NEW(m->arena, Shader);
    shader->m = m;
    shader->options = options;
    shader->stage = stage;
    shader->reflecting = options->flags & DXILC_REFLECT;
    shader->need.model = MODEL_FIRST;
    if (stage == STAGE_LIBRARY) shader_require(shader, stage_first_model(stage), NO_SPAN, "a library");
    return shader;
}

static Function *add_function(Module *m, Str name, const TypeId *parameters, uint32_t count) {
    Function *function = ir_add_function(m, name, type_function(&m->types, TY_VOID, parameters, count, 0));
    function->symbol.pinned = true;
    return function;
}

Entry *shader_add_entry_with_parameters(Shader *shader, Stage stage, Str name, Span span, const TypeId *parameters,
                                        uint32_t count) {
    Module *m = shader->m;
    Entry *entry = NEW(m->arena, Entry);
    entry->function = add_function(m, name, parameters, count);
    entry->name = name;
    entry->stage = stage;
    entry->span = span;
    for (SigKind kind = 0; kind < SIG_KIND_COUNT; kind++) entry->signatures[kind].point = sig_point_of(stage, kind);
    if (stage == STAGE_NODE) entry->node = NEW(m->arena, NodeState);
    if (count > 0) entry->payload_size = shader_type_size(shader, ir_type(m, parameters[0])->element);
    if (count > 1) entry->attribute_size = shader_type_size(shader, ir_type(m, parameters[1])->element);
    VEC_PUSH(m->arena, &shader->entries, entry);
    return entry;
}

Entry *shader_add_entry(Shader *shader, Stage stage, Str name, Span span) {
    return shader_add_entry_with_parameters(shader, stage, name, span, NULL, 0);
}

Function *shader_add_patch_function(Shader *shader, Entry *entry) {
    Str name = str_format(shader->m->arena, "patch.%u", shader->entries.count);
    return entry->tessellation.patch_function = add_function(shader->m, name, NULL, 0);
}

Resource *shader_add_resource(Shader *shader, const Resource *resource) {
    ResourceList *list = &shader->resources[resource->shape.resource_class];
    Resource *added = COPY_ARRAY(shader->m->arena, Resource, resource, 1);
    added->id = list->count;
    added->count = MAX(added->count, 1);
    VEC_PUSH(shader->m->arena, list, added);
    return added;
}

void shader_note_bindings_of(Shader *shader, const Shader *other) {
    Arena *arena = shader->m->arena;
    for (int c = 0; c < RESOURCE_CLASS_COUNT; c++) {
        IntMap taken = {0};
        VEC_EACH (Resource *, own, &shader->resources[c])
            int_map_set(arena, &taken, register_rank((*own)->space, (*own)->first_register), 1);
        VEC_EACH (Resource *, at, &other->resources[c]) {
            uint64_t place = register_rank((*at)->space, (*at)->first_register);
            if ((*at)->source.role != ROLE_BINDING || int_map_get(&taken, place)) continue;
            int_map_set(arena, &taken, place, 1);
            VEC_PUSH(arena, &shader->dropped, *at);
        }
    }
}

/* Until shader_finish, every such handle is a CreateHandle. A library counts from the start of the range, and any other
 * shader from the start of the space. */
Value shader_handle(Shader *shader, Builder *b, const Resource *resource, Value index, bool non_uniform) {
    Module *m = shader->m;
    bool single = !index || resource->count == 1;
    Value position = ir_i32(m, shader_is_library(shader) ? 0 : resource->first_register);
    if (!single) position = ir_add(b, index, position);
    Value resource_class = ir_i8(m, resource->shape.resource_class);
    Value id = ir_i32(m, resource->id);
    Value diverges = ir_bool(m, non_uniform && !ir_is_const(m, position));
    return IR_DX(b, DX_CreateHandle, TY_VOID, resource_class, id, position, diverges);
}

Value shader_heap_handle(Builder *b, const ResourceShape *shape, Value index, bool non_uniform) {
    Value is_sampler = ir_bool(b->m, shape->resource_class == CLASS_SAMPLER);
    Value diverges = ir_bool(b->m, non_uniform);
    Value handle = IR_DX(b, DX_CreateHandleFromHeap, TY_VOID, index, is_sampler, diverges);
    return IR_DX(b, DX_AnnotateHandle, TY_VOID, handle, shape_to_constant(b->m, shape));
}

bool shader_reaches(const Shader *shader, uint32_t model) {
    return MAX(MAX(shader->options->shader_model, shader->need.model), stage_first_model(shader->stage)) >= model;
}

Override *shader_add_override(Shader *shader, const Override *override) {
    Override *added = COPY_ARRAY(shader->m->arena, Override, override, 1);
    VEC_PUSH(shader->m->arena, &shader->overrides, added);
    return added;
}

static Value open_word(Module *m, uint32_t key, uint32_t bits) {
    return ir_add_value(m, (Inst){.op = OP_OPEN_CONST, .type = TY_I32, .aux = key, .bits = bits}, NO_SPAN);
}

static void open_words(Shader *shader, Override *override) {
    override->open = true;
    for (uint32_t i = 0; i < override_word_count(override->type); i++)
        override->words[i] = open_word(shader->m, ++shader->open_words, (uint32_t)(override->bits >> 32 * i));
}

/* The result is always an instruction. To a validator an open word is a literal, whose later value could break a rule
 * about literal operands. */
Value shader_open_override(Shader *shader, Builder *b, Override *override) {
    Module *m = shader->m;
    if (!override->open) open_words(shader, override);
    Value bits = override->words[0];
    unsigned width = type_bits(override->type);
    if (width == 1) return ir_compare(b, ICMP_NE, bits, ir_i32(m, 0));
    if (width < 32) bits = ir_cast(b, OP_TRUNC, bits, type_int_of_width(width));
    if (width == 64) bits = ir_join_words(b, bits, override->words[1]);
    if (override->type != TY_I32) return ir_bitcast(b, bits, override->type);
    if (!shader->opaque_zero) shader->opaque_zero = open_word(m, 0, 0);
    return ir_or(b, bits, shader->opaque_zero);
}

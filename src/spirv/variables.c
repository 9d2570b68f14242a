/* Variables of every storage class, and their initial values. */
#include "lower/memory.h"
#include "lower/ray_query.h"
#include "spirv/meeting.h"
#include "spirv/stages.h"

enum { MOST_RESET_SCALARS = 64 };

uint32_t spirv_next_interface_variable(Translator *t, uint32_t storage, uint32_t *next) {
    const SpirvModule *module = t->module;
    while (*next < t->entry->interface_count) {
        uint32_t id = t->entry->interface[(*next)++];
        spirv_spend(t);
        if (spirv_defined_by(module, id) != SpvOpVariable || module->defs[id].block)
            spirv_malformed_at(t->job, module, t->entry->at, "lists %%%u, which is not a global variable", id);
        if (spirv_storage_of(module, id) == storage) return id;
    }
    return 0;
}

const SpirvType *spirv_variable_type(Translator *t, uint32_t id) {
    uint32_t at = t->module->defs[id].at;
    const SpirvType *pointer = spirv_result_type_at(t, at);
    if (pointer->opcode != SpvOpTypePointer || !pointer->element->data || pointer->element->data->scalars == UINT32_MAX)
        spirv_malformed_at(t->job, t->module, at, "does not point at data of a fixed size");
    return pointer->element;
}

static bool holds_ray_queries(const SpirvType *type) { return spirv_innermost(type)->opcode == SpvOpTypeRayQueryKHR; }

static void allocate_ray_queries(Translator *t, Place place) {
    spirv_spend(t);
    if (place.type->kind == DATA_SCALAR) {
        Value query = ray_query_new(t->l);
        place_store(t->l, &place, val_of(t->l, place.type, &query));
        return;
    }
    for (uint32_t i = 0; i < place.type->count; i++) {
        Place element = place;
        place_part(t->l, &element, i);
        allocate_ray_queries(t, element);
    }
}

/* The root remembers its instruction, which names it in the lessons. */
static Place new_variable(Translator *t, const DataType *type) {
    spirv_spend_many(t, MIN(type->strands, MAX_VARIABLE_SCALARS) / 4);
    Place place = place_variable(t->l, type);
    place.root->user = (void *)(t->module->words + t->in.at);
    return place;
}

static Place global_place(Translator *t, uint32_t storage, const Decorations *decorations) {
    const DataType *type = spirv_variable_type(t, t->in.id)->data;
    switch (storage) {
    case SpvStorageClassPrivate: return new_variable(t, type);
    case SpvStorageClassInput: return spirv_input_place(t, spirv_stage_variable(t, t->in.id));
    case SpvStorageClassOutput: return spirv_output_place(t, spirv_stage_variable(t, t->in.id));
    case SpvStorageClassWorkgroup:
        spirv_expect_stage(t, GROUP_STAGES);
        return place_workgroup(t->l, type, spirv_name(t->module, decorations));
    case SpvStorageClassTaskPayloadWorkgroupEXT:
        spirv_malformed(t, "is a task payload that the entry point does not list");
    case SpvStorageClassRayPayloadKHR:
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassHitAttributeKHR:
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR: return spirv_ray_variable(t, type, storage);
    default: spirv_unsupported(t, "storage class %u", storage);
    }
}

static bool holds_resources(uint32_t storage) {
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant ||
           storage == SpvStorageClassShaderRecordBufferKHR;
}

static void give_holder(Translator *t) {
    Meeting *holder = NEW(t->arena, Meeting);
    holder->type = t->in.type->element;
    if (spirv_is_array(holder->type)) spirv_unsupported(t, "a variable that holds an array of pointers or resources");
    spirv_bind(t, t->in.id, (Item){ITEM_HOLDER, t->in.type, .holder = holder});
}

/* A variable that starts each round of a loop undefined should carry nothing over from the last. */
static void start_local(Translator *t, const Item *variable) {
    if (t->in.count > 1)
        spirv_store_item(t, variable, spirv_item(t, t->in.operands[1]));
    else if (holds_ray_queries(variable->type->element))
        allocate_ray_queries(t, *variable->place);
    else if (t->open_loops && variable->kind == ITEM_PLACE && !variable->place->type->has_array &&
             variable->place->type->scalars <= MOST_RESET_SCALARS)
        place_store(t->l, variable->place, val_zero(t->l, variable->place->type));
}

void spirv_op_variable(Translator *t) {
    const SpirvType *pointer = t->in.type;
    uint32_t storage = t->in.operands[0];
    spirv_expect(t, t->accepts_variables, "is named where a type or a constant must be");
    spirv_expect_types(t, pointer->opcode == SpvOpTypePointer && pointer->storage == storage);
    spirv_expect(t, (storage == SpvStorageClassFunction) == (t->block != 0),
                 "has the wrong storage class for its place");
    if ((t->block || storage == SpvStorageClassPrivate) && !pointer->element->data) {
        spirv_expect_types(t, !holds_ray_queries(pointer->element));
        give_holder(t);
    } else if (t->block) {
        spirv_give_place(t, new_variable(t, pointer->element->data));
    } else {
        spirv_expect(t, t->in.count == 1 || !t->globals_are_initialised,
                     "has an initialiser, and the entry point does not list it");
        Decorations decorations;
        spirv_read_decorations(t->module, t->in.id, &decorations, NULL, 0);
        if (holds_resources(storage))
            spirv_bind(t, t->in.id, spirv_resource_variable(t, &decorations));
        else
            spirv_give_place(t, global_place(t, storage, &decorations));
    }
    if (t->block) start_local(t, t->items[t->in.id]);
}

static void initialise(Translator *t, uint32_t id) {
    uint32_t at = t->module->defs[id].at;
    const Item *variable = spirv_item(t, id);
    t->in = (Instruction){.at = at};
    if (spirv_length(t->module, at) > 4)
        spirv_store_item(t, variable, spirv_item(t, t->module->words[at + 4]));
    else if (holds_ray_queries(variable->type->element))
        allocate_ray_queries(t, *variable->place);
}

/* From SPIR-V 1.4 an entry point lists every global that it uses. Before that it lists only inputs and outputs. */
static IntMap listed_variables(Translator *t) {
    IntMap listed = {0};
    spirv_spend_many(t, t->entry->interface_count + t->module->initialised.count);
    for (uint32_t i = 0; i < t->entry->interface_count; i++) int_map_set(t->arena, &listed, t->entry->interface[i], 1);
    return listed;
}

static Place zeroed_workgroup_variable(Translator *t, uint32_t id) {
    uint32_t at = t->module->defs[id].at;
    if (spirv_defined_by(t->module, t->module->words[at + 4]) != SpvOpConstantNull)
        spirv_malformed_at(t->job, t->module, at, "is in workgroup memory, and has an initialiser other than zero");
    return *spirv_item_of_kind(t, id, ITEM_PLACE)->place;
}

/* The invocations of a hull or mesh shader share their outputs, which those stages therefore initialise. */
void spirv_initialise_globals(Translator *t) {
    const SpirvModule *module = t->module;
    if (!module->initialised.count) return;
    IntMap listed = listed_variables(t);
    bool owns_outputs = t->stage != STAGE_HULL && t->stage != STAGE_MESH;
    VEC(Place) shared = {0};
    VEC_EACH (const uint32_t, id, &module->initialised) {
        uint32_t storage = spirv_storage_of(module, *id);
        if (!int_map_get(&listed, *id) && (module->words[1] >= 0x10400 || storage == SpvStorageClassOutput)) continue;
        if (storage == SpvStorageClassWorkgroup && STAGE_BIT(t->stage) & GROUP_STAGES) {
            Place place = zeroed_workgroup_variable(t, *id);
            VEC_PUSH(t->arena, &shared, place);
        } else if (storage == SpvStorageClassPrivate || (storage == SpvStorageClassOutput && owns_outputs)) {
            initialise(t, *id);
        }
    }
    lower_zero_workgroup(t->l, shared.items, shared.count);
    t->globals_are_initialised = true;
}

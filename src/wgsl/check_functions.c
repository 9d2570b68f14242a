/* A function's attributes, parameters and result. */
#include "wgsl/checker.h"

static bool check_size_argument(Checker *c, WgslExpr *size, const char *what) {
    return check_value(c, size) && require_time(c, size, WGSL_OVERRIDE_TIME, what);
}

/* A size that waits for overrides is checked again with the pipeline. */
static bool check_positive(Checker *c, const WgslExpr *size, const char *what, uint32_t *value) {
    return size->time == WGSL_CONST_TIME ? read_natural(c, size, 1, what, value)
                                         : require_32_bit_integer(c, size, what);
}

static void check_workgroup_size(Checker *c, WgslEntryPoint *entry, const WgslAttribute *attribute) {
    const char *what = "a workgroup size";
    const WgslType *type = wgsl_scalar(WGSL_I32);
    for (uint32_t i = 0; i < attribute->arg_count; i++) {
        if (!check_size_argument(c, attribute->args[i], what)) return;
        if (attribute->args[i]->type == wgsl_scalar(WGSL_U32)) type = attribute->args[i]->type;
    }
    for (uint32_t i = 0; i < attribute->arg_count; i++) {
        WgslExpr *size = attribute->args[i];
        uint32_t value;
        bool may_differ = c->is_wgpu && !(size->type->flags & WGSL_IS_ABSTRACT);
        if ((may_differ || convert_or_refuse(c, size, type, what)) && check_positive(c, size, what, &value))
            entry->workgroup_size[i] = size;
    }
}

static void check_subgroup_size(Checker *c, WgslEntryPoint *entry, const WgslAttribute *attribute) {
    const char *what = "a subgroup size";
    WgslExpr *size = attribute->args[0];
    uint32_t value = 1;
    require_extension(c, WGSL_ENABLE_SUBGROUP_SIZE_CONTROL, attribute->span, "@subgroup_size");
    if (!check_size_argument(c, size, what) || !concretize(c, size) || !check_positive(c, size, what, &value)) return;
    if (!is_power_of_two(value)) refuse_at(c, size->span, "a subgroup size must be a power of two");
    entry->subgroup_size = size;
}

static const WgslDecl *check_variable_argument(Checker *c, const WgslAttribute *attribute, WgslSpace space) {
    WgslExpr *name = attribute->args[0];
    if (!check_expression(c, name)) return NULL;
    if (name->kind == WGSL_EXPR_DECL && name->space == space) return name->decl;
    refuse_at(c, name->span, "@%s takes the name of a var<%s>", wgsl_attribute_name(attribute->kind),
              wgsl_space_name(space));
    return NULL;
}

static uint32_t stages_that_take(WgslAttributeKind kind) {
    switch (kind) {
    case WGSL_AT_WORKGROUP_SIZE: return WORKGROUP_STAGES;
    case WGSL_AT_SUBGROUP_SIZE: return STAGE_BIT(WGSL_COMPUTE);
    case WGSL_AT_EARLY_DEPTH_TEST: return STAGE_BIT(WGSL_FRAGMENT);
    case WGSL_AT_PAYLOAD: return STAGE_BIT(WGSL_TASK) | STAGE_BIT(WGSL_MESH);
    default: return UINT32_MAX;
    }
}

static void check_entry_attribute(Checker *c, WgslEntryPoint *entry, const WgslAttribute *attribute) {
    switch (attribute->kind) {
    case WGSL_AT_WORKGROUP_SIZE: check_workgroup_size(c, entry, attribute); break;
    case WGSL_AT_SUBGROUP_SIZE: check_subgroup_size(c, entry, attribute); break;
    case WGSL_AT_MESH: entry->mesh_output = check_variable_argument(c, attribute, WGSL_SPACE_WORKGROUP); break;
    case WGSL_AT_PAYLOAD: entry->payload = check_variable_argument(c, attribute, WGSL_SPACE_TASK_PAYLOAD); break;
    case WGSL_AT_EARLY_DEPTH_TEST:
        entry->depth_mode = attribute->choices[0];
        entry->force_early_depth_test = entry->depth_mode == WGSL_DEPTH_ANY;
        break;
    default: break;
    }
}

static WgslStage find_stage(Checker *c, const WgslAttribute *list) {
    WgslStage stage = WGSL_NO_STAGE;
    for (; list; list = list->next) {
        if (list->kind < WGSL_AT_VERTEX || list->kind > WGSL_AT_MESH) continue;
        if (stage)
            refuse_at(c, list->span, "an entry point has only one stage");
        else
            stage = WGSL_VERTEX + list->kind - WGSL_AT_VERTEX;
    }
    return stage;
}

/* Returns the entry point, or NULL for an ordinary function. */
static WgslEntryPoint *check_function_attributes(Checker *c, const WgslDecl *decl) {
    WgslStage stage = find_stage(c, decl->attributes);
    WgslEntryPoint *entry = stage ? NEW(c->arena, WgslEntryPoint) : NULL;
    if (entry) *entry = (WgslEntryPoint){.function = decl->function, .stage = stage};
    for (const WgslAttribute *attribute = decl->attributes; attribute; attribute = attribute->next) {
        uint32_t stages = stages_that_take(attribute->kind);
        bool is_ignored = c->is_wgpu && attribute->kind == WGSL_AT_WORKGROUP_SIZE && !(stages >> stage & 1);
        if (is_ignored) continue;
        if (!(stages >> stage & 1))
            refuse_at(c, attribute->span, "@%s is for a @%s function", wgsl_attribute_name(attribute->kind),
                      stage_word(lowest_bit(stages)));
        else if (entry)
            check_entry_attribute(c, entry, attribute);
        if (attribute->kind != WGSL_AT_MUST_USE) continue;
        decl->function->must_use = true;
        if (!decl->type_name) refuse_at(c, attribute->span, "@must_use is for a function that returns a value");
    }
    if (WORKGROUP_STAGES >> stage & 1 && !wgsl_find_attribute(decl->attributes, WGSL_AT_WORKGROUP_SIZE))
        refuse_at(c, decl->span, "a %s shader needs @workgroup_size", stage_word(stage));
    return entry;
}

/* The type of a parameter or result, or WGSL_ERROR. `io` is NULL outside entry points. */
static const WgslType *check_passed_value(Checker *c, WgslExpr *type_name, WgslAttribute *attributes, WgslIo *io,
                                          bool is_result) {
    const WgslType *type = resolve_type(c, type_name);
    if (type == WGSL_ERROR) return type;
    bool is_indirect =
        type->kind == WGSL_TYPE_POINTER || type->flags & WGSL_IS_HANDLE || type->kind == WGSL_TYPE_BINDING_ARRAY;
    if (!(type->flags & WGSL_IS_CONSTRUCTIBLE) && (is_result || !is_indirect)) {
        refuse_at(c, type_name->span, "a function cannot %s %s", is_result ? "return" : "take", TYPE_NAME(type));
        if (!is_result) diag_help(c->job, "take a pointer to it");
        return WGSL_ERROR;
    }
    if (attributes && !io && !c->is_wgpu)
        refuse_at(c, attributes->span, "@%s is only for an entry point's inputs and outputs",
                  wgsl_attribute_name(attributes->kind));
    return !io || check_io_attributes(c, attributes, type, io) ? type : WGSL_ERROR;
}

void check_signature(Checker *c, WgslDecl *decl) {
    WgslFunction *function = decl->function;
    WgslEntryPoint *entry = check_function_attributes(c, decl);
    function->entry_point = entry;
    function->index = c->module->function_count++;
    function->facts = NEW(c->arena, FunctionFacts);
    function->local_count = function->parameter_count;
    if (function->parameter_count > WGSL_MAX_PARAMETERS)
        job_fail(c->job, JOB_BAD_INPUT, decl->span, "this function has more than the limit of %d parameters",
                 WGSL_MAX_PARAMETERS);
    for (WgslDecl *parameter = function->parameters; parameter < function->parameters + function->parameter_count;
         parameter++) {
        WgslIo *io = entry ? NEW(c->arena, WgslIo) : NULL;
        parameter->io = io;
        parameter->type = check_passed_value(c, parameter->type_name, parameter->attributes, io, false);
        c->has_pointer_parameters |= parameter->type->kind == WGSL_TYPE_POINTER;
    }
    function->result = WGSL_VOID;
    if (decl->type_name)
        function->result =
            check_passed_value(c, decl->type_name, function->result_attributes, entry ? &entry->result : NULL, true);
    if (entry) check_stage_interface(c, entry, decl->type_name ? decl->type_name->span : decl->span);
}

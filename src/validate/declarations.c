/* Which globals and functions a module may have, and what its shaders take and give. */
#include "validate/validator.h"

static unsigned marks_of(const Validator *v, const IrSymbol *symbol) { return v->marks[symbol->value]; }

static void check_global(Validator *v, const Global *global) {
    uint32_t space = ir_type(v->m, ir_type_of(v->m, global->symbol.value))->count;
    unsigned marks = marks_of(v, &global->symbol);
    bool is_memory =
        space == SPACE_GROUPSHARED || (space == SPACE_PRIVATE && global->symbol.linkage == LINKAGE_INTERNAL);
    bool is_for_linking =
        shader_is_library(v->shader) &&
        (marks & MARK_RESOURCE || (str_is(global->symbol.name, "dx.ishelper") && global->type == TY_I32));
    if (is_memory) check_stored_type(v, global->type);
    if (is_memory || is_for_linking) {
        if (!(marks & (MARK_USED_BY_INSTRUCTION | MARK_USED_BY_CONSTANT)))
            REPORT(v, "Decl.UsedInternal", "nothing uses the global");
    } else if (marks & MARK_USED_BY_INSTRUCTION) {
        REPORT(v, "Decl.NotUsedExternal", "an instruction uses a global that is neither internal nor groupshared");
    }
}

void check_globals(Validator *v) {
    VEC_EACH (Global *, global, &v->m->globals) {
        look_at(v, (Place){.global = *global});
        check_global(v, *global);
    }
}

bool is_operation_function(const Validator *v, const Function *function) {
    return str_starts_with(function->symbol.name, STR("dx.op.")) && ir_type(v->m, function->type)->count;
}

bool is_lifetime_marker(const Function *function) {
    return str_is(function->symbol.name, "llvm.lifetime.start") || str_is(function->symbol.name, "llvm.lifetime.end");
}

static void check_text_attributes(Validator *v, const Function *function) {
    VEC_EACH (const Attribute, attribute, &v->m->attribute_lists.items[function->attributes]) {
        if (attribute->kind != ATTRIBUTE_TEXT || attribute->slot != SLOT_FUNCTION) continue;
        Str text = attribute->text;
        bool is_known = str_is(attribute->key, "fp32-denorm-mode")
                            ? str_is(text, "any") || str_is(text, "ftz") || str_is(text, "preserve")
                            : str_is(attribute->key, "waveops-include-helper-lanes");
        if (!is_known)
            REPORT(v, "Decl.FnAttribute", "DXIL has no attribute \"%s\"=\"%s\"", SHOWN(v, attribute->key),
                   SHOWN(v, text));
    }
}

/* For a function of the author's, whether defined or only declared. */
static void check_own_function(Validator *v, const Function *function) {
    const IrType *type = ir_type(v->m, function->type);
    bool passes_object = contains_object_type(v, type->element);
    for (uint32_t i = 0; i < type->count; i++) passes_object |= contains_object_type(v, type->members[i]);
    if (passes_object) REPORT(v, "Decl.ResourceInFnSig", "a function cannot take or return a resource or other object");
    if (!shader_is_library(v->shader)) check_text_attributes(v, function);
    if (ir_extra(v->m, function->symbol.value)->attachments.count)
        REPORT(v, "Meta.Used", "DXIL has no use for metadata on a function");
}

static void check_lifetime_marker(Validator *v, const IrType *type) {
    if (type->element != TY_VOID || type->count != 2 || type->members[0] != TY_I64 ||
        pointee(v, type->members[1]) != TY_I8)
        REPORT(v, "Bitcode.Valid", "a lifetime marker must take an i64 and an i8*, and return nothing");
}

static void check_external(Validator *v, const Function *function) {
    bool is_operation = is_operation_function(v, function);
    unsigned marks = marks_of(v, &function->symbol);
    if (!is_operation && is_lifetime_marker(function) && v->shader->dxil_version >= 0x16)
        check_lifetime_marker(v, ir_type(v->m, function->type));
    else if (!is_operation && !shader_is_library(v->shader))
        REPORT(v, "Decl.DxilFnExtern", "outside a library, only DXIL's operations may lack a body");
    else if (marks & (MARK_USED_BY_INSTRUCTION | MARK_USED_BY_CONSTANT))
        REPORT(v, "Decl.FnIsCalled", "the function is used as a value; it can only be called");
    else if (!(marks & MARK_CALLED))
        REPORT(v, "Decl.UsedExternalFunction", "the function is declared, but nothing calls it");
    if (!is_operation && !str_starts_with(function->symbol.name, STR("llvm."))) check_own_function(v, function);
}

static TypeId passed_type(const Validator *v, TypeId parameter) {
    return pointee(v, parameter) ? pointee(v, parameter) : parameter;
}

static void check_ray_parameter(Validator *v, const IrType *type, uint32_t i, uint32_t declared_size,
                                const char *rule) {
    const char *role = i ? "attributes" : "payload";
    if (i >= type->count) {
        REPORT(v, "Decl.ShaderMissingArg", "the shader lacks the parameter for its %s", role);
        return;
    }
    TypeId passed = passed_type(v, type->members[i]);
    if (!is_struct(v, passed)) REPORT(v, rule, "the parameter for the %s must be a struct", role);
    uint32_t size = shader_type_size(v->shader, passed);
    if (size > declared_size)
        REPORT(v, "Sm.RayShaderPayloadSize", "the %s struct takes %u bytes, but %u are declared", role, size,
               declared_size);
}

static void check_shader_parameters(Validator *v, const Body *body, const IrType *type) {
    uint32_t stage = body->stage;
    bool is_hit = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT;
    uint32_t count = is_hit ? 2 : stage == STAGE_MISS || stage == STAGE_CALLABLE;
    if (type->element != TY_VOID) REPORT(v, "Decl.ShaderReturnVoid", "a shader's function cannot return a value");
    if (type->count > count)
        REPORT(v, count ? "Decl.ExtraArgs" : "Flow.FunctionCall",
               "the function has %u parameters, and its stage has %u", type->count, count);
    if (!body->entry) return; /* a patch constant function */
    if (count)
        check_ray_parameter(v, type, 0, body->entry->entry->payload_size,
                            stage == STAGE_CALLABLE ? "Decl.ParamStruct" : "Decl.PayloadStruct");
    if (is_hit) check_ray_parameter(v, type, 1, body->entry->entry->attribute_size, "Decl.AttrStruct");
}

static void check_definition(Validator *v, const Body *body) {
    const Function *function = body->function;
    const IrType *type = ir_type(v->m, function->type);
    if (is_operation_function(v, function))
        REPORT(v, "Decl.DxilNsReserved", "a name that starts with dx.op. is reserved for DXIL's operations");
    if (body->entry || body->hulls) check_shader_parameters(v, body, type);
    for (uint32_t i = 0; i < type->count && !shader_is_library(v->shader); i++)
        if (is_struct(v, without_arrays(v, passed_type(v, type->members[i]))))
            REPORT(v, "Decl.FnFlattenParam", "parameter %u is a struct, which only a library may pass", i);
    check_own_function(v, function);
}

void check_functions(Validator *v) {
    VEC_EACH (Function *, function, &v->m->functions) {
        look_at(v, (Place){.function = *function});
        const Body *body = facts_of(v, *function)->body;
        if (body)
            check_definition(v, body);
        else
            check_external(v, *function);
    }
}

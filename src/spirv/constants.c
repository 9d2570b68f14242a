/* Constants and their specialisation. A constant that the options leave open is an opaque value in the entry block, and
 * what is computed from it becomes ordinary instructions. */
#include "base/overrides.h"
#include "spirv/translator.h"

#include <math.h>

static uint64_t written_bits(const Translator *t) {
    const Instruction *in = &t->in;
    if (in->type->data->scalar == TY_I1) return in->opcode == SpvOpConstantTrue || in->opcode == SpvOpSpecConstantTrue;
    bool is_wide = type_bits(in->type->data->scalar) == 64;
    spirv_expect(t, in->count == 1u + is_wide, "has a number of the wrong length");
    return in->operands[0] | (is_wide ? (uint64_t)in->operands[1] << 32 : 0);
}

void spirv_op_constant(Translator *t) {
    spirv_give_scalar(t, ir_const(t->m, t->in.type->data->scalar, written_bits(t)));
}

void spirv_op_zero(Translator *t) {
    const DataType *type = t->in.type->data;
    if (!type && t->in.opcode == SpvOpConstantNull) spirv_unsupported(t, "a null pointer");
    if (type)
        spirv_give(t, val_zero(t->l, type));
    else
        spirv_bind(t, t->in.id, (Item){ITEM_UNDEFINED, t->in.type, .place = NULL});
}

/* SPIR-V's integers take either sign, whatever their type says. */
static uint64_t converted_bits(const Translator *t, const Override *constant, double value) {
    unsigned width = type_bits(constant->type);
    if (constant->type == TY_I1) return value != 0;
    if (type_is_float(constant->type)) return float_bits(value, width);
    if (!(value >= -ldexp(1, (int)width - 1) && value < ldexp(1, (int)width)) || value != trunc(value))
        job_fail(t->job, JOB_BAD_OPTIONS, spirv_span(t->module, t->in.at),
                 "the value for specialisation constant %u is not an integer of %u bits", constant->id, width);
    return (value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value) & low_bits(width);
}

static uint64_t given_bits(const Translator *t, const Override *constant, const dxilc_override *given) {
    if (!given || given->flags & DXILC_OVERRIDE_NO_VALUE) return constant->bits;
    if (!(given->flags & DXILC_OVERRIDE_BITS)) return converted_bits(t, constant, given->value);
    return constant->type == TY_I1 ? given->bits != 0 : given->bits & low_bits(type_bits(constant->type));
}

/* A hull shader's two functions meet the same constants in the same order. */
static Override *register_override(Translator *t, const Override *constant) {
    Shader *shader = t->l->shader;
    uint32_t place = t->override_count++;
    return place < shader->overrides.count ? shader->overrides.items[place] : shader_add_override(shader, constant);
}

static const dxilc_override *given_for(const Translator *t, uint32_t spec_id) {
    uint32_t place = int_map_get(&t->overrides, spec_id);
    return place ? t->given[place - 1] : NULL;
}

void spirv_op_spec_constant(Translator *t) {
    const dxilc_options *options = t->l->options;
    Decorations decorations;
    spirv_read_decorations(t->module, t->in.id, &decorations, NULL, 0);
    Override constant = {.name = spirv_name(t->module, &decorations),
                         .has_id = decorated(&decorations, DECOR_SpecId),
                         .has_default = true,
                         .is_signed = data_is_signed(t->in.type->data),
                         .id = decorations.values[DECOR_SpecId],
                         .type = t->in.type->data->scalar,
                         .bits = written_bits(t)};
    const dxilc_override *given = constant.has_id ? given_for(t, constant.id) : NULL;
    constant.bits = given_bits(t, &constant, given);
    Value value = ir_const(t->m, constant.type, constant.bits);
    if (constant.has_id && t->registers_overrides) {
        Override *known = register_override(t, &constant);
        bool wanted_open = options->flags & DXILC_OPEN_ALL_OVERRIDES || (given && given->flags & DXILC_OVERRIDE_OPEN);
        if (wanted_open && !int_map_get(&t->lessons->closed, t->in.id))
            value = shader_open_override(t->l->shader, t->b, known);
    }
    spirv_give_scalar(t, value);
}

static bool may_specialise(const SpirvRow *row) {
    switch (row->handler) {
    case HANDLER_maths:
    case HANDLER_compare:
    case HANDLER_convert:
    case HANDLER_convert_float:
    case HANDLER_bitcast:
    case HANDLER_select:
    case HANDLER_shuffle:
    case HANDLER_extract:
    case HANDLER_insert: return true;
    default: return false;
    }
}

void spirv_op_spec_operation(Translator *t) {
    const SpirvRow *row = spirv_row(t->in.operands[0]);
    spirv_expect(t, row && may_specialise(row), "names an operation that constants do not have");
    t->in.opcode = t->in.operands[0];
    spirv_run_as(t, row, 1);
}

static StrMap specialisations_by_name(const Translator *t) {
    StrMap names = {0};
    VEC_EACH (const uint32_t, id, &t->module->specialisations) {
        Decorations decorations;
        spirv_read_decorations(t->module, *id, &decorations, NULL, 0);
        if (decorated(&decorations, DECOR_SpecId))
            str_map_set(t->arena, &names, spirv_name(t->module, &decorations), decorations.values[DECOR_SpecId] + 1);
    }
    return names;
}

/* As in Vulkan, an id that the module lacks is no error: one list often serves every stage. Returns whether any
 * constant is to be left open. */
static bool index_overrides(Translator *t) {
    const dxilc_options *options = t->l->options;
    bool any_open = options->flags & DXILC_OPEN_ALL_OVERRIDES;
    StrMap names = options->override_count ? specialisations_by_name(t) : (StrMap){0};
    t->given = NEW_ARRAY(t->arena, const dxilc_override *, options->override_count);
    for (uint32_t i = 0; i < options->override_count; i++) {
        const dxilc_override *given = &options->overrides[i];
        uint32_t named = given->name ? str_map_get(&names, str_from(given->name)) : 0;
        if (given->name && !named && t->registers_overrides)
            job_fail(t->job, JOB_BAD_OPTIONS, NO_SPAN, "the module has no specialisation constant named '%s'",
                     given->name);
        any_open |= given->flags & DXILC_OVERRIDE_OPEN;
        if (given->name && !named) continue;
        uint32_t spec_id = named ? named - 1 : given->id;
        t->given[i] = override_joined(t->arena, given_for(t, spec_id), given);
        int_map_set(t->arena, &t->overrides, spec_id, i + 1);
    }
    return any_open;
}

void spirv_specialise(Translator *t) {
    if (index_overrides(t) && t->registers_overrides) {
        t->closed = spirv_new_translator(t->l, t->module, t->entry, t->lessons);
        spirv_specialise(t->closed);
    }
    VEC_EACH (const uint32_t, id, &t->module->specialisations) spirv_item(t, *id);
}

static bool is_specialisation(const SpirvModule *module, uint32_t id) {
    uint32_t opcode = spirv_defined_by(module, id);
    return (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstantOp) ||
           opcode == SpvOpSpecConstantCompositeReplicateEXT;
}

/* The ids among the operands of an instruction that computes a specialisation constant. */
static void push_sources(Translator *t, U32Vec *pending, uint32_t at) {
    const uint32_t *words = t->module->words + at;
    uint32_t opcode = spirv_opcode(t->module, at), first = 3, end = spirv_length(t->module, at);
    if (opcode == SpvOpSpecConstant) return;
    if (opcode == SpvOpSpecConstantOp) {
        first = 4;
        if (words[3] == SpvOpCompositeExtract) end = 5;
        if (words[3] == SpvOpCompositeInsert || words[3] == SpvOpVectorShuffle) end = 6;
    }
    for (uint32_t i = first; i < end; i++) VEC_PUSH(t->arena, pending, words[i]);
}

static void close_sources(Translator *t, uint32_t id) {
    U32Vec pending = {0};
    VEC_PUSH(t->arena, &pending, id);
    while (pending.count) {
        id = VEC_POP(&pending);
        if (!is_specialisation(t->module, id) || int_map_get(&t->lessons->closed, id)) continue;
        spirv_learn(t->lessons, t->arena, &t->lessons->closed, id);
        push_sources(t, &pending, t->module->defs[id].at);
    }
}

Val spirv_constant(Translator *t, uint32_t id) {
    Val val = spirv_item_of_kind(t, id, ITEM_DATA)->val;
    if (t->closed && is_specialisation(t->module, id)) {
        close_sources(t, id);
        val = spirv_item_of_kind(t->closed, id, ITEM_DATA)->val;
    }
    if (!val_is_literal(t->l, val)) spirv_malformed(t, "needs a constant where it has %%%u", id);
    return val;
}

uint32_t spirv_literal(Translator *t, uint32_t id) {
    Val val = spirv_constant(t, id);
    spirv_expect_types(t, val.type->kind == DATA_SCALAR && !data_is_float(val.type));
    return (uint32_t)MIN(ir_bits(t->m, val.at[0]), UINT32_MAX);
}

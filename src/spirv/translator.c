/* Decodes an instruction, checks it against its signature, and hands it to its handler. */
#include "spirv/translator.h"

#define AS_HANDLER(name) spirv_op_##name,
static void (*const handlers[HANDLER_COUNT])(Translator *) = {SPIRV_HANDLERS(AS_HANDLER)};

Translator *spirv_new_translator(Lower *l, const SpirvModule *module, const SpirvEntry *entry, Lessons *lessons) {
    Translator *t = NEW(l->arena, Translator);
    t->l = l;
    t->b = l->b;
    t->m = l->m;
    t->job = l->job;
    t->arena = l->arena;
    t->module = module;
    t->entry = entry;
    t->stage = entry->name.stage;
    t->lessons = lessons;
    t->in.at = entry->at;
    t->items = NEW_ARRAY(l->arena, Item *, module->bound);
    return t;
}

void spirv_malformed(const Translator *t, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Str problem = str_vformat(t->arena, format, args);
    va_end(args);
    spirv_malformed_at(t->job, t->module, t->in.at, "%s", problem.data);
}

void spirv_unsupported(const Translator *t, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Str what = str_vformat(t->arena, format, args);
    va_end(args);
    lower_unsupported(t->l, what.data);
}

void spirv_fail_limit(const Translator *t) {
    job_fail(t->job, JOB_BAD_INPUT, t->b->span,
             "with every call inlined, the entry point is past the limit of %d instructions", SPIRV_MAX_INSTRUCTIONS);
}

void spirv_expect_stage(const Translator *t, unsigned stages) {
    if (!(stages & STAGE_BIT(t->stage))) spirv_malformed(t, "cannot be used in a %s shader", stage_name(t->stage));
}

/* The builder's span stays at the use, which is what has a source line. */
static const Item *lower_global(Translator *t, uint32_t id) {
    const SpirvDef *def = &t->module->defs[id];
    if (!def->at) spirv_malformed(t, "names %%%u, which nothing defines", id);
    if (!def->block) {
        if (++t->nesting > SPIRV_MAX_NESTING)
            spirv_malformed(t, "depends on itself, or on definitions nested more than %d deep", SPIRV_MAX_NESTING);
        Instruction user = t->in;
        uint32_t block = t->block;
        bool accepts_variables = t->accepts_variables;
        t->block = 0;
        t->accepts_variables &= (t->module->words[def->at] & 0xFFFF) == SpvOpVariable;
        spirv_run(t, def->at);
        t->accepts_variables = accepts_variables;
        t->in = user;
        t->block = block;
        t->nesting--;
    }
    if (!t->items[id]) spirv_malformed(t, "names %%%u, which is neither a type nor a value", id);
    return t->items[id];
}

const Item *spirv_item(Translator *t, uint32_t id) {
    if (id >= t->module->bound) spirv_malformed(t, "names %%%u, which is outside the module's bound", id);
    const SpirvDef *def = &t->module->defs[id];
    if (def->block &&
        (def->block == t->block ? def->at >= t->in.at : !spirv_dominates(t->module, def->block, t->block)))
        spirv_malformed(t, "uses %%%u where its definition does not dominate", id);
    return t->items[id] ? t->items[id] : lower_global(t, id);
}

const Item *spirv_item_of_kind(Translator *t, uint32_t id, ItemKind kind) {
    static const char names[][20] = {[ITEM_TYPE] = "a type", "plain data", "a pointer to data", "a resource"};
    const Item *item = spirv_item(t, id);
    if (item->kind != kind) spirv_malformed(t, "needs %s where it has %%%u", names[kind], id);
    return item;
}

void spirv_bind(Translator *t, uint32_t id, Item item) {
    if (!t->items[id]) t->items[id] = NEW_UNINITIALISED(t->arena, Item, 1);
    *t->items[id] = item;
}

void spirv_give(Translator *t, Val val) { spirv_bind(t, t->in.id, (Item){ITEM_DATA, t->in.type, .val = val}); }
void spirv_give_scalar(Translator *t, Value scalar) { spirv_give(t, val_of(t->l, t->in.type->data, &scalar)); }

void spirv_give_place(Translator *t, Place place) {
    spirv_bind(t, t->in.id, (Item){ITEM_PLACE, t->in.type, .place = COPY_ARRAY(t->arena, Place, &place, 1)});
}

/* The operation is one that nothing else emits, and that goes if it is unused. */
Value spirv_stand_in(Translator *t, StandIn what, TypeId type) {

    Value x = IR_DX(t->b, DX_TempRegLoad, TY_I32, ir_i32(t->m, what));
    return type_is_float(type) ? ir_cast(t->b, OP_UITOFP, x, type) : lower_resize(t->l, x, type, false);
}

Val spirv_stand_in_value(Translator *t, StandIn what, const DataType *type) {
    if (type->kind > DATA_MATRIX) spirv_unsupported(t, "%s", spirv_stand_in_name(what));
    return val_splat(t->l, type, spirv_stand_in(t, what, type->scalar));
}

void spirv_give_stand_in(Translator *t, StandIn what) {
    spirv_give(t, spirv_stand_in_value(t, what, t->in.type->data));
}

const char *spirv_stand_in_name(StandIn what) {
    if (what == STAND_IN_POINT_COORD) return "the position within a point (PointCoord)";
    return what == STAND_IN_POINT_SIZE ? "reading the point size of an earlier stage"
                                       : "a tessellation control output that is shared, and that depends on a subgroup "
                                         "operation or on memory that the shader writes,";
}

/* The letters that mean the same for a result and an operand. */
static bool has_form(char letter, const DataType *type) {
    if (type->kind > DATA_VECTOR) return letter == 'M' && type->kind == DATA_MATRIX;
    bool is_scalar = type->kind == DATA_SCALAR;
    switch (letter) {
    case 'b': return is_scalar && type->scalar == TY_I1;
    case 'i': return is_scalar && spirv_is_integer(type);
    case 'f': return is_scalar && data_is_float(type);
    case 'n': return is_scalar && type->scalar != TY_I1;
    case 'w': return is_scalar && type->scalar == TY_I32;
    case 'x': return is_scalar && type->scalar == TY_F32;
    case 'B': return type->scalar == TY_I1;
    case 'I': return spirv_is_integer(type);
    case 'F': return data_is_float(type);
    case '2':
    case '3':
    case '4': return type->scalar == TY_F32 && type->count == (uint32_t)(letter - '0');
    case 't': return data_is_float(type) && type->count == 3;
    case 'u': return type->scalar == TY_I32 && type->count == 4;
    default: return letter == 'N' || letter == 'A';
    }
}

static bool operand_fits(const Instruction *in, char letter, const SpirvType *type, const DataType *first) {
    const DataType *data = type->data;
    if (letter == '?') return true;
    if (letter == '1') return first && spirv_same_numbers(data, first);
    if (!in->type) return has_form(letter, data);
    switch (letter) {
    case '=': return spirv_same_type(type, in->type);
    case 'e': return data->kind == DATA_SCALAR && data->scalar == in->type->data->scalar;
    case 'V': return data->kind <= DATA_VECTOR && data->scalar == in->type->data->scalar;
    case 'B':
    case 'I':
    case 'F': return has_form(letter, data) && data->count == in->type->data->count;
    default: return has_form(letter, data);
    }
}

static void skip_operands(Instruction *in, uint32_t count) {
    in->operands += count;
    in->count -= count;
}

static void check_operands(Translator *t, const char *letters, Val *args) {
    Instruction *in = &t->in;
    if (*letters == 's') {
        if (spirv_literal(t, spirv_word(t, 0)) != SpvScopeSubgroup) spirv_malformed(t, "needs the subgroup scope");
        skip_operands(in, 1);
        letters++;
    }
    uint32_t i = 0;
    for (; letters[i] && letters[i] != '*'; i++) {
        uint32_t id = spirv_word(t, i);
        if (letters[i] == '.') continue;
        const Item *item = spirv_item_of_kind(t, id, ITEM_DATA);
        if (!operand_fits(in, letters[i], item->type, args[0].type))
            spirv_malformed(t, "cannot take %%%u, which has the wrong type", id);
        args[i] = item->val;
    }
    spirv_expect(t, letters[i] || i == in->count, "has too many operands");
}

void spirv_run_as(Translator *t, const SpirvRow *row, uint32_t skipped) {
    Instruction *in = &t->in;
    Val args[SPIRV_MAX_CHECKED_OPERANDS];
    args[0].type = NULL;
    skip_operands(in, skipped);
    in->detail = row->detail;
    in->args = args;
    char result = row->signature[0];
    if (in->type && result != '?' && !(in->type->data && has_form(result, in->type->data)))
        spirv_malformed(t, "cannot give a result of this type");
    check_operands(t, row->signature + 1, args);
    handlers[row->handler](t);
}

static bool is_non_semantic(const SpirvModule *module, uint32_t at) {
    uint32_t set = spirv_length(module, at) > 3 ? module->words[at + 3] : 0;
    return set < module->bound && module->defs[set].flags & DEF_NON_SEMANTIC_SET;
}

void spirv_run(Translator *t, uint32_t at) {
    const SpirvModule *module = t->module;
    const uint32_t *words = module->words + at;
    Instruction *in = &t->in;
    *in = (Instruction){.at = at, .opcode = words[0] & 0xFFFF};
    if (t->block) t->b->span = spirv_span(module, at);
    spirv_spend(t);
    const SpirvRow *row = spirv_row(in->opcode);
    if (!row) spirv_unsupported(t, "the instruction with opcode %u", in->opcode);
    if (row->handler == HANDLER_ignore || (row->handler == HANDLER_extended && is_non_semantic(module, at))) return;

    uint32_t result = spirv_result_words(row);
    in->operands = words + 1 + result;
    in->count = (words[0] >> 16) - 1 - result;
    if (result) in->id = words[result];
    if (result == 2) in->type = spirv_item_of_kind(t, words[1], ITEM_TYPE)->type;
    if (t->block) t->b->precise = t->modes.exact || module->defs[in->id].flags & DEF_EXACT;
    spirv_expect(t, result < 2 || in->type->opcode != SpvOpTypeRuntimeArray, "cannot give a result of this type");
    spirv_run_as(t, row, 0);
}

void spirv_op_ignore(Translator *t) { (void)t; }

void spirv_op_extended(Translator *t) {
    uint32_t set = t->in.operands[0];
    spirv_expect(t, spirv_defined_by(t->module, set) == SpvOpExtInstImport, "does not name an instruction set");
    const SpirvDef *import = &t->module->defs[set];
    if (!(import->flags & DEF_GLSL_SET)) {
        Str name = spirv_string(t->module, import->at + 2, spirv_length(t->module, import->at) - 2);
        spirv_unsupported(t, "the instruction set %.*s", STR_ARG(name));
    }
    const SpirvRow *row = spirv_glsl_row(t->in.operands[1]);
    spirv_expect(t, row, "names an instruction that GLSL.std.450 does not have");
    spirv_run_as(t, row, 2);
}

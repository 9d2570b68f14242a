/* Chooses a type for each cell. Any choice of float or integer computes the same, and a good one needs no casts.
 *
 * A web is a bool if only all ones or zero can be written to it, and a half if only min16floats are. Any other cell is
 * a float if it is used as nothing else. One that is only moved takes after the cells that it is moved to and from. */
#include "dxbc/converter.h"
#include "dxbc/sets.h"

enum { NOT_BOOL = 1, NOT_HALF = 2, USED_AS_FLOAT = 4, USED_AS_INTEGER = 8, USES = USED_AS_FLOAT | USED_AS_INTEGER };

typedef struct {
    Cell to;
    uint32_t next; /* 1 + the position of the next flow from the same cell */
} Flow;

typedef struct {
    Converter *c;
    uint8_t *facts;       /* by cell; that of cell 0 means nothing */
    uint32_t *first_flow; /* by cell: where it goes that is a bool only if it is one */
    VEC(Flow) flows;
    uint32_t *families; /* sets of cells that are moved to one another */
} Inference;

static bool is_all_or_nothing(uint32_t word) { return word == 0 || word == UINT32_MAX; }

/* Hardware may flush a denormal or change a NaN, so such bits are never kept as a float. */
static bool is_safe_as_float(uint32_t word) {
    uint32_t magnitude = word & 0x7FFFFFFF;
    return !magnitude || (magnitude >= 0x00800000 && magnitude <= 0x7F800000);
}

TypeId dxbc_stored_type(const Converter *c, const DxbcOperand *operand, unsigned component) {
    switch (operand->file) {
    case REG_TEMP:
    case REG_SHARED:
    case REG_INDEXABLE_TEMP:
    case REG_IMMEDIATE_BUFFER: return c->cell_types[dxbc_cell(c, operand, component)];
    case REG_LITERAL:
    case REG_LITERAL_64:
        if (is_all_or_nothing(operand->index[component])) return TY_I1;
        return is_safe_as_float(operand->index[component]) ? TY_NONE : TY_I32;
    case REG_CONSTANT_BUFFER:
    case REG_RESOURCE:
    case REG_UAV:
    case REG_NULL: return TY_NONE;
    default: return dxbc_stage_register_type(c, operand, component);
    }
}

static bool is_data(const DxbcInst *inst, unsigned position) {
    char letter = inst->info->operands[position];
    return letter == 'x' || letter == 'm' || (letter == 'i' && inst->info->action == DO_LOGIC);
}

static void note_bool_sources(Inference *n, Cell cell, unsigned lane) {
    const DxbcInst *inst = n->c->inst;
    for (unsigned i = inst->destination_count; i < inst->operand_count; i++) {
        if (!is_data(inst, i)) continue;
        const DxbcOperand *source = &inst->operands[i];
        Cell from = dxbc_cell(n->c, source, source->swizzle[lane]);
        if (source->modifier || (!from && dxbc_stored_type(n->c, source, source->swizzle[lane]) != TY_I1)) {
            n->facts[cell] |= NOT_BOOL;
        } else if (from) {
            VEC_PUSH(n->c->arena, &n->flows, (Flow){cell, n->first_flow[from]});
            n->first_flow[from] = n->flows.count;
        }
    }
}

static void note_writes(Inference *n) {
    const DxbcInst *inst = n->c->inst;
    for (unsigned i = 0; i < inst->destination_count; i++) {
        if (inst->operands[i].file != REG_TEMP) continue;
        TypeId type = dxbc_operand_type(n->c, i);
        EACH_LANE(lane, inst->operands[i].mask) {
            Cell cell = dxbc_cell(n->c, &inst->operands[i], lane);
            if (type != TY_F16) n->facts[cell] |= NOT_HALF;
            if (!type || inst->info->action == DO_LOGIC)
                note_bool_sources(n, cell, lane);
            else if (type != TY_I1)
                n->facts[cell] |= NOT_BOOL;
        }
    }
}

static void spread_not_bool(Inference *n) {
    if (!n->flows.items) return;
    U32Vec pending = {0};
    for (Cell cell = 1; cell < n->c->cell_count; cell++)
        if ((n->facts[cell] & NOT_BOOL) && n->first_flow[cell]) VEC_PUSH(n->c->arena, &pending, cell);
    while (pending.count) {
        for (uint32_t flow = n->first_flow[VEC_POP(&pending)]; flow; flow = n->flows.items[flow - 1].next) {
            Cell to = n->flows.items[flow - 1].to;
            if (!(n->facts[to] & NOT_BOOL)) VEC_PUSH(n->c->arena, &pending, to);
            n->facts[to] |= NOT_BOOL;
        }
    }
}

static void note_use(Inference *n, Cell cell, TypeId type) {
    if (type == TY_F32 || type == TY_F16)
        n->facts[cell] |= USED_AS_FLOAT;
    else if (type)
        n->facts[cell] |= USED_AS_INTEGER;
}

/* Until the end, a cell that is neither a bool nor a half has TY_NONE. */
static void note_move(Inference *n, const DxbcOperand *to, const DxbcOperand *from, unsigned lane) {
    unsigned component = from->swizzle[lane];
    Cell target = dxbc_cell(n->c, to, lane), source = dxbc_cell(n->c, from, component);
    TypeId target_type = dxbc_stored_type(n->c, to, lane), source_type = dxbc_stored_type(n->c, from, component);
    if (dxbc_is_literal(from) && !from->index[component]) return;
    if (target && source && !target_type && !source_type) set_join(n->families, target, source);
    note_use(n, target, source_type);
    note_use(n, source, target_type);
}

/* `and` with a bool is how DXBC selects between any bits and zero. */
static bool note_selection_by_mask(Inference *n, unsigned lane) {
    const DxbcOperand *operands = n->c->inst->operands;
    for (unsigned i = 1; i <= 2; i++) {
        if (dxbc_stored_type(n->c, &operands[i], operands[i].swizzle[lane]) != TY_I1) continue;
        note_move(n, operands, &operands[3 - i], lane);
        return true;
    }
    return false;
}

static void note_index_uses(Inference *n, const DxbcOperand *operand) {
    for (unsigned i = 0; i < operand->index_count; i++) {
        const DxbcOperand *index = operand->relative[i];
        if (!index) continue;
        note_use(n, dxbc_cell(n->c, index, index->swizzle[0]), TY_I32);
        note_index_uses(n, index);
    }
}

static void note_moves_from(Inference *n, const DxbcOperand *source) {
    const DxbcInst *inst = n->c->inst;
    for (unsigned i = 0; i < inst->destination_count && inst->info->operands[i] != 'B'; i++)
        EACH_LANE(lane, inst->operands[i].mask) note_move(n, &inst->operands[i], source, lane);
}

static void note_uses(Inference *n) {
    const DxbcInst *inst = n->c->inst;
    unsigned typed_lanes = 15;
    if (inst->opcode == DXBC_AND)
        EACH_LANE(lane, inst->operands[0].mask) typed_lanes &= ~((unsigned)note_selection_by_mask(n, lane) << lane);
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const DxbcOperand *operand = &inst->operands[i];
        bool is_source = i >= inst->destination_count;
        TypeId type = dxbc_operand_type(n->c, i);
        note_index_uses(n, operand);
        if (!type && is_source) note_moves_from(n, operand);
        if (!type || (type == TY_I1 && is_source)) continue;
        unsigned lanes = operand->file == REG_SHARED ? 1 : dxbc_lanes(n->c, i) & typed_lanes;
        EACH_LANE(lane, lanes) note_use(n, dxbc_cell(n->c, operand, is_source ? operand->swizzle[lane] : lane), type);
    }
}

static void note_arrays(Inference *n) {
    VEC_EACH (const RegisterArray, array, &n->c->arrays) {
        memset(&n->facts[array->first_cell], NOT_BOOL | NOT_HALF, 4);
        for (uint32_t i = 0; array->words && i < 4 * array->length; i++)
            if (!is_safe_as_float(array->words[i])) n->facts[array->first_cell + i % 4] |= USED_AS_INTEGER;
    }
}

static void visit_code(Inference *n, void (*visit)(Inference *n)) {
    Converter *c = n->c;
    c->output_kind = SIG_OUTPUT;
    VEC_EACH (const DxbcInst, inst, &c->program->code) {
        c->inst = inst;
        c->output_kind = dxbc_output_kind(inst, c->output_kind);
        if (inst->info->action != DO_DECLARATION) visit(n);
    }
}

static void choose_floats_and_integers(Inference *n) {
    Converter *c = n->c;
    uint8_t *family_uses = NEW_ARRAY(c->arena, uint8_t, c->cell_count);
    for (Cell cell = 1; cell < c->cell_count; cell++) family_uses[set_find(n->families, cell)] |= n->facts[cell] & USES;
    for (Cell cell = 1; cell < c->cell_count; cell++) {
        if (c->cell_types[cell]) continue;
        unsigned uses = n->facts[cell] & USES ? n->facts[cell] & USES : family_uses[set_find(n->families, cell)];
        c->cell_types[cell] = uses == USED_AS_FLOAT ? TY_F32 : TY_I32;
    }
}

void dxbc_infer_types(Converter *c) {
    Inference n = {.c = c, .facts = NEW_ARRAY(c->arena, uint8_t, c->cell_count)};
    n.first_flow = NEW_ARRAY(c->arena, uint32_t, c->cell_count);
    n.families = NEW_UNINITIALISED(c->arena, uint32_t, c->cell_count);
    c->cell_types = NEW_ARRAY(c->arena, uint8_t, c->cell_count);
    note_arrays(&n);
    visit_code(&n, note_writes);
    spread_not_bool(&n);
    for (Cell cell = 1; cell < c->cell_count; cell++) {
        n.families[cell] = cell;
        c->cell_types[cell] = !(n.facts[cell] & NOT_BOOL) ? TY_I1 : !(n.facts[cell] & NOT_HALF) ? TY_F16 : TY_NONE;
    }
    visit_code(&n, note_uses);
    choose_floats_and_integers(&n);
}

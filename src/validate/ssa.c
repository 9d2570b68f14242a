/* LLVM's rules for function bodies: blocks, types, dominance and phis. The same walk notes what each body uses. */
#include "ir/typing.h"
#include "validate/validator.h"

#define INVALID(v, ...) REPORT(v, "Bitcode.Valid", __VA_ARGS__)

/* The edges from one block into the block whose phis are being checked. */
typedef struct {
    uint32_t edges;
    Value phi, value; /* the last phi that named the block, and with what */
    uint32_t entries; /* how often that phi did */
} Incoming;

typedef struct {
    Validator *v;
    Body *body;
    TypeId result;
    uint32_t first_number; /* instructions of earlier functions have lower ones */
    Incoming *incoming;    /* for each block */
} Walk;

static void visit_constant(Validator *v, Value constant) {
    const Inst *inst = ir_inst(v->m, constant);
    if ((inst->op != OP_AGGREGATE && inst->op < OP_ADD) || v->marks[constant] & MARK_VISITED) return;
    v->marks[constant] |= MARK_VISITED;
    if (inst->op != OP_AGGREGATE && (inst->block || !op_has(inst->op, OP_IS_PURE))) {
        INVALID(v, "an operand is neither a constant nor an instruction of this function");
        return;
    }
    const char *fault = v->was_read ? NULL : ir_typing_fault(v->m, inst, TY_NONE);
    if (fault) INVALID(v, "in a constant, %s", fault);
    for (uint32_t i = 0; i < inst->count; i++) {
        v->marks[inst->arg[i]] |= MARK_USED_BY_CONSTANT;
        visit_constant(v, inst->arg[i]);
    }
}

static void note_shared_use(const Walk *walk, Value pointer) {
    Validator *v = walk->v;
    Value root = ir_pointer_root(v->m, pointer);
    const Inst *global = ir_inst(v->m, root);
    if (global->op != OP_GLOBAL || ir_type(v->m, global->type)->count != SPACE_GROUPSHARED) return;
    if (v->numbers[root] == walk->first_number) return;
    v->numbers[root] = walk->first_number;
    VEC_PUSH(v->arena, &walk->body->shared_uses, (SharedUse){root, v->findings.at.instruction});
}

/* For an operand that is in no block. */
static void note_use(const Walk *walk, Value used) {
    Validator *v = walk->v;
    const Inst *inst = ir_inst(v->m, used);
    if (inst->op == OP_NONE || (inst->op == OP_GLOBAL && inst->global->symbol.dropped))
        INVALID(v, "an operand is not in the module");
    if (inst->op == OP_PARAMETER && used - inst->aux != walk->body->function->first_parameter)
        INVALID(v, "an operand is a parameter of another function");
    v->marks[used] |= MARK_USED_BY_INSTRUCTION;
    visit_constant(v, used);
    note_shared_use(walk, used);
}

/* Whether an instruction that the walk has passed is sure to have run by the end of a reachable block. */
static inline bool is_available(const Walk *walk, Value value, BlockId in) {
    const Module *m = walk->v->m;
    BlockId home = ir_inst(m, value)->block;
    return walk->v->numbers[value] > walk->first_number &&
           (home == in || cfg_dominates(&walk->body->cfg, ir_block(m, home)->index, ir_block(m, in)->index));
}

static void check_operands(const Walk *walk, const Inst *inst, bool needs_dominance) {
    const Module *m = walk->v->m;
    for (uint32_t i = 0; i < inst->count; i++) {
        const Inst *used = ir_inst(m, inst->arg[i]);
        if (!used->block) {
            if (used->op != OP_CONST && used->op != OP_UNDEF) note_use(walk, inst->arg[i]);
        } else if (needs_dominance && !is_available(walk, inst->arg[i], inst->block)) {
            INVALID(walk->v, "operand %u is not defined on every path to this instruction", i);
        }
    }
}

/* Most instructions are these, and need no more of ir_typing_fault. */
static bool is_sound_scalar_arithmetic(const Module *m, const Inst *inst) {
    return op_has(inst->op, OP_IS_BINARY) && inst->count == 2 && ir_type_of(m, inst->arg[0]) == inst->type &&
           ir_type_of(m, inst->arg[1]) == inst->type &&
           (op_has(inst->op, OP_HAS_FAST_MATH) ? type_is_float(inst->type) : type_is_standard_int(inst->type));
}

static void note_call(const Walk *walk, Value call) {
    Validator *v = walk->v;
    const Inst *inst = ir_inst(v->m, call);
    const Function *callee = ir_inst(v->m, inst->aux)->function;
    if (!v->numbers[inst->aux]) INVALID(v, "the callee is not in the module");
    v->marks[inst->aux] |= MARK_CALLED;
    if (inst->flags & FLAG_MUST_TAIL &&
        (callee->type != walk->body->function->type || ir_inst(v->m, inst->next)->op != OP_RET))
        INVALID(v, "a 'musttail' call must come before a return, and its callee must have the caller's type");
    if (inst->flags & FLAG_HAS_EXTRA) check_attributes(v, ir_extra(v->m, call)->call_attributes, callee->type);
    Body *called = inst->op == OP_CALL ? facts_of(v, callee)->body : NULL;
    if (!called || called->last_caller == walk->body) return;
    called->last_caller = walk->body;
    VEC_PUSH(v->arena, &walk->body->callees, called);
}

static void check_cases(Validator *v, Value instruction) {
    const Inst *inst = ir_inst(v->m, instruction);
    for (uint32_t i = 1; i < inst->count; i++) {
        if (v->numbers[inst->arg[i]] == instruction) INVALID(v, "case %u repeats an earlier one", i);
        v->numbers[inst->arg[i]] = instruction;
    }
}

/* Definitions come before their uses in reverse postorder, so one that has no number yet dominates nothing here. */
static void check_block(const Walk *walk, BlockId block, bool is_reachable) {
    Validator *v = walk->v;
    const Module *m = v->m;
    bool among_phis = true;
    IR_EACH_INST (m, value, block) {
        const Inst *inst = ir_inst(m, value);
        v->findings.at.instruction = value;
        bool is_typed = v->was_read || is_sound_scalar_arithmetic(m, inst);
        const char *fault = is_typed ? NULL : ir_typing_fault(m, inst, walk->result);
        if (inst->block != block || inst->op < OP_ADD) fault = "the instruction does not belong in this block";
        if (inst->next && op_has(inst->op, OP_ENDS_BLOCK)) fault = "instructions follow the end of the block";
        if (inst->op == OP_PHI && !among_phis) fault = "phis must come first in their block";
        among_phis &= inst->op == OP_PHI;
        if (fault)
            INVALID(v, "%s", fault);
        else if (inst->op == OP_DX || inst->op == OP_CALL)
            note_call(walk, value);
        else if (inst->op == OP_SWITCH)
            check_cases(v, value);
        check_operands(walk, inst, is_reachable && inst->op != OP_PHI);
        if (is_reachable) v->numbers[value] = ++v->last_number;
    }
}

static bool is_block_of(const Module *m, const Function *function, BlockId block) {
    uint32_t index = ir_block(m, block)->index;
    return index < function->blocks.count && function->blocks.items[index] == block;
}

static const char *phi_entry_fault(const Walk *walk, Value phi, Value value, BlockId from) {
    const Module *m = walk->v->m;
    if (!is_block_of(m, walk->body->function, from)) return "the phi names a block of no function, or of another";
    uint32_t index = ir_block(m, from)->index;
    Incoming *incoming = &walk->incoming[index];
    if (incoming->phi != phi) *incoming = (Incoming){incoming->edges, phi, value, 0};
    if (++incoming->entries > incoming->edges) return "the phi's blocks are not the predecessors of its own";
    if (incoming->value != value) return "the phi has two values for one predecessor";
    bool is_taken = walk->body->cfg.nodes[index].order != NO_NODE;
    if (is_taken && ir_inst(m, value)->block && !is_available(walk, value, from))
        return "a value of the phi is not defined on every path through its predecessor";
    return NULL;
}

static void check_phi(const Walk *walk, Value phi, uint32_t edge_count) {
    Validator *v = walk->v;
    const Inst *inst = ir_inst(v->m, phi);
    v->findings.at.instruction = phi;
    if (inst->count != edge_count || !edge_count) {
        INVALID(v, "the phi has %u values, and %u edges lead to its block", inst->count, edge_count);
        return;
    }
    const char *fault = NULL;
    for (uint32_t i = 0; i < inst->count && !fault; i++)
        fault = phi_entry_fault(walk, phi, inst->arg[i], inst_blocks(inst)[i]);
    if (fault) INVALID(v, "%s", fault);
}

static void check_phis(Walk *walk, uint32_t index) {
    const Module *m = walk->v->m;
    Value phi = ir_block(m, walk->body->function->blocks.items[index])->first;
    if (ir_inst(m, phi)->op != OP_PHI) return;
    const Cfg *cfg = &walk->body->cfg;
    if (!walk->incoming) walk->incoming = NEW_ARRAY(walk->v->arena, Incoming, cfg->count);
    const Edges *predecessors = &cfg->nodes[index].predecessors;
    VEC_EACH (const uint32_t, from, predecessors) walk->incoming[*from].edges++;
    for (; ir_inst(m, phi)->op == OP_PHI; phi = ir_inst(m, phi)->next) check_phi(walk, phi, predecessors->count);
    VEC_EACH (const uint32_t, from, predecessors) walk->incoming[*from].edges = 0;
}

static bool blocks_form_a_graph(Validator *v, const Function *function) {
    const Module *m = v->m;
    for (uint32_t index = 0; index < function->blocks.count; index++) {
        const Inst *end = ir_terminator(m, function->blocks.items[index]);
        bool is_sound = op_has(end->op, OP_ENDS_BLOCK) && ir_block(m, function->blocks.items[index])->index == index;
        for (uint32_t i = 0; is_sound && i < inst_block_count(end); i++)
            is_sound = is_block_of(m, function, inst_blocks(end)[i]);
        if (is_sound) continue;
        INVALID(v, "block %u does not end in a return, or in a branch to blocks of this function", index);
        return false;
    }
    return true;
}

static void check_body(Validator *v, Body *body) {
    const Function *function = body->function;
    look_at(v, (Place){.function = function});
    if (!blocks_form_a_graph(v, function)) return;
    body->cfg = cfg_build(v->m, function);
    const Cfg *cfg = &body->cfg;
    if (cfg->nodes[0].predecessors.count) INVALID(v, "a branch leads to the entry block");
    Walk walk = {v, body, ir_type(v->m, function->type)->element, ++v->last_number, NULL};
    VEC_EACH (const uint32_t, index, &cfg->reverse_postorder) check_block(&walk, function->blocks.items[*index], true);
    for (uint32_t index = 0; index < cfg->count; index++) {
        if (cfg->nodes[index].order == NO_NODE) check_block(&walk, function->blocks.items[index], false);
        check_phis(&walk, index);
    }
}

static void list_functions(Validator *v) {
    v->functions = NEW_ARRAY(v->arena, FunctionFacts, v->m->functions.count + 1);
    for (uint32_t i = 0; i < v->m->functions.count; i++) {
        const Function *function = v->m->functions.items[i];
        v->numbers[function->symbol.value] = i + 1;
        if (!function->blocks.count) continue;
        Body *body = v->functions[i + 1].body = NEW(v->arena, Body);
        body->function = function;
        VEC_PUSH(v->arena, &v->bodies, body);
    }
}

void check_ssa(Validator *v) {
    const Module *m = v->m;
    v->numbers = NEW_ARRAY(m->scratch, uint32_t, m->values.count);
    v->marks = NEW_ARRAY(m->scratch, uint16_t, m->values.count);
    list_functions(v);
    VEC_EACH (Body *, body, &v->bodies) check_body(v, *body);
    VEC_EACH (Global *, global, &m->globals) {
        look_at(v, (Place){.global = *global});
        v->marks[(*global)->initialiser] |= MARK_USED_BY_CONSTANT;
        visit_constant(v, (*global)->initialiser);
    }
    if (!m->globals.count) return;
    /* A cast that only metadata holds is still a use of its global. */
    look_at(v, (Place){0});
    VEC_EACH (const MdNode, node, &m->metadata)
        if (node->kind == MD_VALUE && !ir_inst(m, node->value)->block) visit_constant(v, node->value);
}

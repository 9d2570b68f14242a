/* Runs the IR of a random program, and checks as it goes that the IR is in SSA form. Include cmocka first. */
#ifndef DXILC_TESTS_OPTIMISER_INTERPRET_H
#define DXILC_TESTS_OPTIMISER_INTERPRET_H

#include "ir/cfg.h"
#include "program.h"

/* A pointer is the index of a word in `words`, after those that hold the values. */
typedef struct {
    const Module *m;
    Cfg cfg;
    const uint32_t *inputs;
    uint32_t *words, trace;
    BlockId block;
} Machine;

static uint32_t word_of(Machine *machine, Value v) {
    const Module *m = machine->m;
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_CONST) return (uint32_t)inst->bits;
    if (inst->op == OP_GEP && !inst->block) return word_of(machine, inst->arg[0]) + word_of(machine, inst->arg[2]);
    uint32_t memory = m->values.count + v * ELEMENTS;
    for (uint32_t i = 0; inst->op == OP_GLOBAL && i < ELEMENTS; i++) {
        const Inst *contents = ir_inst(m, inst->global->initialiser);
        machine->words[memory + i] = contents->count ? word_of(machine, contents->arg[i]) : 0;
    }
    if (inst->op == OP_GLOBAL || inst->op == OP_ALLOCA) return memory;
    assert_true(cfg_dominates(&machine->cfg, ir_block(m, inst->block)->index, ir_block(m, machine->block)->index));
    return machine->words[v];
}

static uint32_t run_call(Machine *machine, const Inst *call) {
    if (call->sub == DX_LoadInput) return machine->inputs[word_of(machine, call->arg[3])];
    if (call->sub == DX_StoreOutput)
        return machine->trace = add_to_trace(machine->trace, word_of(machine, call->arg[4]));
    return word_extreme(call->sub, word_of(machine, call->arg[1]), word_of(machine, call->arg[2]));
}

static uint32_t run_inst(Machine *machine, const Inst *inst) {
    if (inst->op == OP_DX) return run_call(machine, inst);
    uint32_t x[3] = {0};
    for (uint32_t i = 0; i < inst->count; i++) x[i] = word_of(machine, inst->arg[i]);
    switch (inst->op) {
    case OP_ALLOCA:
    case OP_LOOP_EXPIRED: return 0;
    case OP_GEP: assert_true(x[2] < ELEMENTS || !ir_is_const(machine->m, inst->arg[2])); return x[0] + x[2];
    case OP_LOAD: return machine->words[x[0]];
    case OP_STORE: return machine->words[x[0]] = x[1];
    case OP_SELECT: return x[0] ? x[1] : x[2];
    case OP_ICMP: return word_compare(inst->sub, x[0], x[1]);
    case OP_ZEXT:
    case OP_BITCAST: return x[0];
    case OP_SEXT: return 0 - x[0];
    case OP_SITOFP: return f32_bits((float)(int32_t)x[0]);
    case OP_UITOFP: return f32_bits((float)x[0]);
    default: assert_true(op_has(inst->op, OP_IS_BINARY));
    }
    return (type_is_float(inst->type) ? float_binary : word_binary)(inst->op, x[0], x[1]);
}

static BlockId run_terminator(Machine *machine, const Inst *inst) {
    if (inst->op == OP_RET) return 0;
    if (inst->op == OP_BR) return inst_blocks(inst)[inst->count && !word_of(machine, inst->arg[0])];
    for (uint32_t i = 1; i < inst->count; i++)
        if (word_of(machine, inst->arg[i]) == word_of(machine, inst->arg[0])) return inst_blocks(inst)[i];
    return inst_blocks(inst)[0];
}

/* Every phi reads before any is written. Returns the first instruction after them. */
static Value run_phis(Machine *machine, Value v, BlockId target) {
    const Inst *phi = ir_inst(machine->m, v);
    if (phi->op != OP_PHI) return v;
    assert_int_equal(phi->count, machine->cfg.nodes[ir_block(machine->m, target)->index].predecessors.count);
    uint32_t edge = 0;
    while (edge < phi->count && inst_blocks(phi)[edge] != machine->block) edge++;
    assert_true(edge < phi->count);
    uint32_t word = word_of(machine, phi->arg[edge]);
    Value rest = run_phis(machine, phi->next, target);
    machine->words[v] = word;
    return rest;
}

static uint32_t interpret(const Module *m, const Function *function, const uint32_t *inputs) {
    Machine machine = {m, cfg_build(m, function), inputs, .block = function->blocks.items[0]};
    machine.words = NEW_ARRAY(m->arena, uint32_t, m->values.count * (ELEMENTS + 1));
    assert_int_equal(machine.cfg.reverse_postorder.count, function->blocks.count);
    for (BlockId next = machine.block; next; next = run_terminator(&machine, ir_terminator(m, next))) {
        Value v = run_phis(&machine, ir_block(m, next)->first, next);
        for (machine.block = next; v != ir_block(m, next)->last; v = ir_inst(m, v)->next)
            machine.words[v] = run_inst(&machine, ir_inst(m, v));
    }
    return machine.trace;
}

#endif

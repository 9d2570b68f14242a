/* Mutations of DXIL in memory. They keep the types right, so the module can be written and read again. */
#include "mutate.h"

#include "bitcode/bitcode.h"

typedef struct {
    Mutator *mutator;
    Module *m;
    const Function *function;
    U32Vec instructions; /* of `function` */
} Edit;

static Value pick_instruction(const Edit *edit) {
    return edit->instructions.items[pick(edit->mutator, edit->instructions.count)];
}

static Value other_constant(const Edit *edit, Value old) {
    Inst inst = *ir_inst(edit->m, old);
    if (inst.op == OP_AGGREGATE && inst.count) {
        Value *elements = COPY_ARRAY(edit->m->arena, Value, inst.arg, inst.count);
        Value *element = &elements[pick(edit->mutator, inst.count)];
        *element = other_constant(edit, *element);
        return ir_aggregate(edit->m, inst.type, elements, inst.count);
    }
    if (inst.type == TY_METADATA) return old;
    if (!type_is_scalar(inst.type) || !pick(edit->mutator, 6)) return ir_undef(edit->m, inst.type);
    uint64_t bits = pick_number(edit->mutator, inst.op == OP_CONST ? inst.bits : 0);
    return ir_const(edit->m, inst.type, bits & low_bits(type_bits(inst.type)));
}

/* Mostly one that comes earlier, and so may dominate. */
static Value other_operand(const Edit *edit, Value user, Value old) {
    for (uint32_t attempts = 16 * pick(edit->mutator, 2); attempts--;) {
        Value other = pick_instruction(edit);
        if (ir_type_of(edit->m, other) == ir_type_of(edit->m, old) && (other < user || !attempts)) return other;
    }
    return other_constant(edit, old);
}

static void change_operand(const Edit *edit) {
    Value user = pick_instruction(edit);
    Inst inst = *ir_inst(edit->m, user);
    uint32_t i = pick(edit->mutator, inst.count);
    if (inst.count && (inst.op != OP_SWITCH || !i)) inst.arg[i] = other_operand(edit, user, inst.arg[i]);
}

static void change_operation(const Edit *edit) {
    Inst *inst = ir_inst(edit->m, pick_instruction(edit));
    if (inst->op >= OP_ADD && inst->op <= OP_XOR) inst->op = OP_ADD + pick(edit->mutator, OP_XOR - OP_ADD + 1);
    if (inst->op == OP_EXTRACTVALUE) inst->aux = pick(edit->mutator, 5);
    if (inst->op != OP_DX) return;
    Value *opcode = inst->arg;
    *opcode = ir_i32(edit->m, inst->sub + pick(edit->mutator, 9) - 4);
}

static void change_target(const Edit *edit) {
    const U32Vec *blocks = &edit->function->blocks;
    const Inst *end = ir_terminator(edit->m, blocks->items[pick(edit->mutator, blocks->count)]);
    if (!inst_block_count(end)) return;
    BlockId target = blocks->items[pick(edit->mutator, blocks->count)];
    inst_blocks(end)[pick(edit->mutator, inst_block_count(end))] = target;
}

static void remove_store(const Edit *edit) {
    Inst *before = ir_inst(edit->m, pick_instruction(edit));
    const Inst *removed = ir_inst(edit->m, before->next);
    if (removed->type == TY_VOID && removed->next) before->next = removed->next;
}

static void change_metadata(const Edit *edit) {
    Metadata *md = &edit->m->metadata;
    MdId id = pick(edit->mutator, md->count);
    while (id < md->count && (md->items[id].kind != MD_TUPLE || !md->items[id].count)) id++;
    if (id == md->count) return;
    MdId *item = &md->items[id].operands[pick(edit->mutator, md->items[id].count)];
    MdNode old = md->items[*item];
    MdId other = pick(edit->mutator, md->count);
    switch (pick(edit->mutator, 8)) {
    case 0: md->items[id].count--; break;
    case 1: *item = 0; break;
    case 2: *item = md->items[other].kind == MD_VALUE ? *item : other; break; /* a value may belong to a function */
    default: *item = old.kind == MD_VALUE ? md_value(md, other_constant(edit, old.value)) : *item;
    }
}

Bytes mutate_module(Mutator *mutator, Bytes bitcode) {
    static void (*const changes[])(const Edit *) = {change_operand, change_operand,  change_operand,  change_operation,
                                                    change_target,  change_metadata, change_metadata, remove_store};
    Module *m = bitcode_read(&mutator->job, bitcode, 0);
    Edit edit = {.mutator = mutator, .m = m};
    uint32_t bodies = 0;
    VEC_EACH (Function *, function, &m->functions)
        if ((*function)->blocks.count && !pick(mutator, ++bodies)) edit.function = *function;
    if (edit.function) {
        VEC_EACH (const BlockId, block, &edit.function->blocks)
            IR_EACH_INST (m, value, *block) VEC_PUSH(m->arena, &edit.instructions, value);
        changes[pick(mutator, COUNT(changes))](&edit);
    } else {
        change_metadata(&edit);
    }
    return bitcode_write(m).bytes;
}

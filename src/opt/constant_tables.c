/* Turns a local array that is filled with constants, and then only read, into a constant global. */
#include "base/buffer.h"
#include "opt/plan.h"

typedef struct {
    BlockId filled_in; /* the block of all its stores */
    bool read, changes;
    uint32_t stores;
    Value *elements;
} Table;

typedef struct {
    Plan *plan;
    IntMap index; /* from an alloca to its Table, counting from 1 */
    VEC(Table) tables;
    IntMap globals; /* by their contents */
} Tables;

static Table *table_behind(const Tables *tables, Value pointer) {
    uint32_t id = int_map_get(&tables->index, array_of(tables->plan->m, pointer));
    return id ? &tables->tables.items[id - 1] : NULL;
}

static void note_use(Tables *tables, Value v) {
    const Module *m = tables->plan->m;
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_ALLOCA && plan_of(tables->plan, v)->plain && !plan_of(tables->plan, v)->promoted) {
        VEC_PUSH(m->arena, &tables->tables, (Table){0});
        int_map_set(m->arena, &tables->index, v, tables->tables.count);
    }
    Table *table = inst->op == OP_LOAD || inst->op == OP_STORE ? table_behind(tables, inst->arg[0]) : NULL;
    if (!table) return;
    table->read |= inst->op == OP_LOAD;
    if (inst->op == OP_LOAD) return;
    bool constant = ir_is_const(m, inst->arg[1]) && ir_is_const(m, ir_inst(m, inst->arg[0])->arg[2]);
    table->changes |= !constant || table->read || (table->stores++ && table->filled_in != inst->block);
    table->filled_in = inst->block;
}

static TypeId array_type(const Module *m, Value alloca) { return ir_type(m, ir_type_of(m, alloca))->element; }

static void take_store(const Tables *tables, Value v) {
    Module *m = tables->plan->m;
    Inst store = *ir_inst(m, v);
    Table *table = store.op == OP_STORE ? table_behind(tables, store.arg[0]) : NULL;
    if (!table || table->changes) return;
    const Value *address = ir_inst(m, store.arg[0])->arg;
    uint32_t count = ir_type(m, array_type(m, address[0]))->count;
    if (table->stores < count) return;
    if (!table->elements) {
        table->elements = NEW_UNINITIALISED(m->arena, Value, count);
        for (uint32_t i = 0; i < count; i++) table->elements[i] = ir_zero(m, ir_type_of(m, store.arg[1]));
    }
    if (ir_bits(m, address[2]) < count) table->elements[ir_bits(m, address[2])] = store.arg[1];
    replace_inst(m, v, 0);
}

static Value global_holding(Tables *tables, TypeId type, const Value *elements) {
    Module *m = tables->plan->m;
    Value contents = ir_aggregate(m, type, elements, ir_type(m, type)->count);
    Value known = int_map_get(&tables->globals, contents);
    if (known) return known;
    Buffer name = {.arena = m->arena};
    buffer_text(&name, "local.table.");
    buffer_decimal(&name, m->values.count);
    Global *global = ir_add_global(m, buffer_to_str(&name), type, SPACE_PRIVATE);
    global->symbol.linkage = LINKAGE_INTERNAL;
    global->symbol.unnamed_address = global->constant = true;
    global->initialiser = contents;
    int_map_set(m->arena, &tables->globals, contents, global->symbol.value);
    return global->symbol.value;
}

void make_constant_tables(Plan *plan) {
    Module *m = plan->m;
    Tables tables = {.plan = plan};
    EACH_INST_IN (m, v, plan->function) note_use(&tables, v);
    if (!tables.tables.count) return;
    EACH_INST_IN (m, v, plan->function) take_store(&tables, v);
    IR_EACH_INST (m, v, plan->function->blocks.items[0]) {
        const Table *table = ir_inst(m, v)->op == OP_ALLOCA ? table_behind(&tables, v) : NULL;
        if (!table || !table->elements) continue;
        plan_of(plan, v)->copy = global_holding(&tables, array_type(m, v), table->elements);
        plan_of(plan, v)->counters = UNFORESEEABLE; /* so that no loop is unrolled for its sake */
        plan->needed = true;
    }
}

/* Splits the r# registers into webs. FXC reuses a register for values of different types; a web is one such value. */
#include "dxbc/converter.h"
#include "dxbc/sets.h"

/* Following a read back through the blocks can cost blocks times registers. Past this many steps for each operand, all
 * uses of a component form one web, which costs only some casts. */
enum { STEPS_PER_OPERAND = 32 };

typedef struct {
    uint32_t from, next; /* a predecessor, and 1 + the position of the block's next edge */
} Edge;

typedef struct {
    uint32_t node, block, next; /* `next` is 1 + the position of the component's next access of this kind */
} Access;

/* A component of a register. */
typedef struct {
    uint32_t node, block; /* its last write, or first read in a block */
    uint32_t open_reads;  /* of what an earlier block wrote */
    uint32_t last_writes; /* in the blocks that write it */
} Component;

/* What a block does with one component. Another component's marks mean nothing, so they need no clearing. */
typedef struct {
    const Component *written, *read;
    uint32_t write_node, read_node;
} Marks;

typedef struct {
    Converter *c;
    uint32_t *parents; /* by node; 0 for a node that no instruction touches */
    Component *components;
    uint32_t block;
    U32Vec written; /* the components that this block writes */
    VEC(Access) accesses;
    Marks *marks;          /* by block */
    uint32_t *block_after; /* by the position of a control instruction */
    uint32_t *first_edge;  /* by block */
    VEC(Edge) edges;
} Finder;

static void list_access(Finder *f, uint32_t *list, const Component *component) {
    VEC_PUSH(f->c->arena, &f->accesses, (Access){component->node, component->block, *list});
    *list = f->accesses.count;
}

static uint32_t touch(Finder *f, const DxbcOperand *operand, unsigned component) {
    uint32_t node = 4 * operand->serial + component;
    if (!f->parents[node]) f->parents[node] = node;
    return node;
}

static void note_read(Finder *f, const DxbcOperand *operand, unsigned component) {
    uint32_t node = touch(f, operand, component);
    Component *read = &f->components[4 * operand->index[0] + component];
    if (read->block == f->block) {
        set_join(f->parents, node, read->node);
        return;
    }
    read->node = node;
    read->block = f->block;
    list_access(f, &read->open_reads, read);
}

static void note_write(Finder *f, const DxbcOperand *operand, unsigned component) {
    uint32_t number = 4 * operand->index[0] + component;
    f->components[number].node = touch(f, operand, component);
    f->components[number].block = f->block;
    VEC_PUSH(f->c->arena, &f->written, number);
}

static void note_reads(Finder *f, const DxbcOperand *operand, unsigned lanes) {
    for (unsigned i = 0; i < operand->index_count; i++)
        if (operand->relative[i]) note_reads(f, operand->relative[i], 1);
    if (operand->file != REG_TEMP) return;
    EACH_LANE(lane, lanes) note_read(f, operand, operand->swizzle[lane]);
}

static void note_instruction(Finder *f, const DxbcInst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        note_reads(f, &inst->operands[i], i < inst->destination_count ? 0 : dxbc_lanes(f->c, i));
    for (const DxbcOperand *operand = inst->operands; operand < inst->operands + inst->destination_count; operand++) {
        if (operand->file != REG_TEMP) continue;
        EACH_LANE(component, operand->mask) note_write(f, operand, component);
    }
}

static void end_block(Finder *f, uint32_t position) {
    if (position + 1 < f->c->program->code.count) {
        VEC_EACH (const uint32_t, number, &f->written)
            list_access(f, &f->components[*number].last_writes, &f->components[*number]);
    }
    f->written.count = 0;
    f->block_after[position] = ++f->block;
}

static void add_edge(Finder *f, uint32_t from, uint32_t to) {
    VEC_PUSH(f->c->arena, &f->edges, (Edge){from, f->first_edge[to]});
    f->first_edge[to] = f->edges.count;
}

static bool has_default(const DxbcInst *code, const DxbcInst *part) {
    while (part->opcode != DXBC_DEFAULT && part->opcode != DXBC_ENDSWITCH) part = &code[part->next];
    return part->opcode == DXBC_DEFAULT;
}

/* Adds the jumps of a control instruction, and returns whether it may also fall through. */
static bool add_jumps(Finder *f, uint32_t position) {
    const DxbcInst *code = f->c->program->code.items, *inst = &code[position];
    const uint32_t *after = f->block_after, block = after[position] - 1;
    switch (inst->opcode) {
    case DXBC_IF: add_edge(f, block, after[inst->next]); return true;
    case DXBC_ELSE:
    case DXBC_BREAK:
    case DXBC_BREAKC: add_edge(f, block, after[code[inst->owner].end]); return inst->opcode == DXBC_BREAKC;
    case DXBC_ENDLOOP:
    case DXBC_CONTINUE:
    case DXBC_CONTINUEC: add_edge(f, block, after[inst->owner]); return inst->opcode == DXBC_CONTINUEC;
    case DXBC_CASE:
    case DXBC_DEFAULT: add_edge(f, after[inst->owner] - 1, after[position]); return true;
    case DXBC_SWITCH:
        if (!has_default(code, inst)) add_edge(f, block, after[inst->end]);
        return false;
    case DXBC_ENDIF:
    case DXBC_ENDSWITCH:
    case DXBC_LOOP:
    case DXBC_RETC: return true;
    default: return false;
    }
}

static void add_edges(Finder *f) {
    const DxbcProgram *program = f->c->program;
    f->first_edge = NEW_ARRAY(f->c->arena, uint32_t, f->block + 1);
    for (uint32_t at = 0; at < program->code.count; at++)
        if (program->code.items[at].info->action == DO_FLOW && add_jumps(f, at))
            add_edge(f, f->block_after[at] - 1, f->block_after[at]);
}

/* Joins a read with every write that reaches it. Returns the steps taken. */
static uint32_t follow_back(Finder *f, const Component *component, Access read, U32Vec *blocks) {
    uint32_t steps = 0;
    for (VEC_PUSH(f->c->arena, blocks, read.block); blocks->count;) {
        uint32_t block = VEC_POP(blocks);
        Marks *marks = &f->marks[block];
        if (marks->read == component) {
            set_join(f->parents, read.node, marks->read_node);
            continue;
        }
        marks->read = component;
        marks->read_node = read.node;
        for (uint32_t edge = f->first_edge[block]; edge; edge = f->edges.items[edge - 1].next, steps++) {
            uint32_t from = f->edges.items[edge - 1].from;
            if (f->marks[from].written == component)
                set_join(f->parents, read.node, f->marks[from].write_node);
            else
                VEC_PUSH(f->c->arena, blocks, from);
        }
    }
    return steps;
}

static uint64_t follow_component(Finder *f, const Component *component, U32Vec *blocks) {
    const Access *accesses = f->accesses.items;
    for (uint32_t at = component->last_writes; at; at = accesses[at - 1].next) {
        Marks *marks = &f->marks[accesses[at - 1].block];
        marks->written = component;
        marks->write_node = accesses[at - 1].node;
    }
    uint64_t steps = 0;
    for (uint32_t at = component->open_reads; at; at = accesses[at - 1].next)
        steps += follow_back(f, component, accesses[at - 1], blocks);
    return steps;
}

static bool follow_reads(Finder *f) {
    const DxbcProgram *program = f->c->program;
    if (!f->accesses.count) return true;
    add_edges(f);
    f->marks = NEW_ARRAY(f->c->arena, Marks, f->block + 1);
    uint64_t steps = 0;
    U32Vec blocks = {0};
    for (uint32_t i = 0; i < 4 * program->temp_count; i++) {
        if (f->components[i].open_reads) steps += follow_component(f, &f->components[i], &blocks);
        if (steps > (uint64_t)STEPS_PER_OPERAND * program->temp_operand_count) return false;
    }
    return true;
}

static void join_by_register(Finder *f, const DxbcOperand *operand) {
    for (unsigned i = 0; i < operand->index_count; i++)
        if (operand->relative[i]) join_by_register(f, operand->relative[i]);
    for (unsigned component = 0; component < 4 && operand->file == REG_TEMP; component++) {
        uint32_t node = 4 * operand->serial + component;
        if (f->parents[node]) set_join(f->parents, node, f->components[4 * operand->index[0] + component].node);
    }
}

/* Turns each node's parent into its cell. A set's lowest node comes first, and so is numbered by then. */
static void number_cells(Converter *c, uint32_t *parents, uint32_t node_count) {
    c->cell_count = 1;
    for (uint32_t node = 1; node < node_count; node++)
        parents[node] = parents[node] == node ? c->cell_count++ : parents[parents[node]];
    c->webs = parents;
    VEC_EACH (RegisterArray, array, &c->arrays) {
        array->first_cell = c->cell_count;
        c->cell_count += 4;
    }
}

void dxbc_find_webs(Converter *c) {
    const DxbcProgram *program = c->program;
    uint32_t node_count = 4 * (program->temp_operand_count + 1);
    Finder f = {.c = c, .parents = NEW_ARRAY(c->arena, uint32_t, node_count), .block = 1};
    f.components = NEW_ARRAY(c->arena, Component, 4 * program->temp_count);
    f.block_after = NEW_UNINITIALISED(c->arena, uint32_t, program->code.count);
    for (uint32_t at = 0; at < program->code.count; at++) {
        c->inst = &program->code.items[at];
        if (c->inst->info->action != DO_DECLARATION) note_instruction(&f, c->inst);
        if (c->inst->info->action == DO_FLOW) end_block(&f, at);
    }
    /* Subroutines share their caller's registers, and are too rare to earn edges of their own. */
    if (program->has_calls || !follow_reads(&f)) {
        VEC_EACH (const DxbcInst, inst, &program->code) {
            for (unsigned i = 0; i < inst->operand_count; i++) join_by_register(&f, &inst->operands[i]);
        }
    }
    number_cells(c, f.parents, node_count);
}

Cell dxbc_cell(const Converter *c, const DxbcOperand *operand, unsigned component) {
    switch (operand->file) {
    case REG_TEMP: return c->webs[4 * operand->serial + component];
    case REG_SHARED: return dxbc_array(c, operand)->first_cell;
    case REG_INDEXABLE_TEMP:
    case REG_IMMEDIATE_BUFFER: return dxbc_array(c, operand)->first_cell + component;
    default: return 0;
    }
}

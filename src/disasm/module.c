/* A module's types, globals and functions, and the numbers of what has no name. */
#include "disasm/printer.h"

/* The assembler requires the numbers to count up in the order of the listing. */
static void number_if_unnamed(Printer *p, uint64_t key, Str name, uint32_t *count) {
    if (name.size) return;
    ++*count;
    if (!p->one_line || int_map_get(&p->numbers, key)) int_map_set(p->m->arena, &p->numbers, key, *count);
}

static void number_symbols(Printer *p) {
    const Module *m = p->m;
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->globals.count + m->functions.count; i++) {
        const IrSymbol *symbol =
            i < m->globals.count ? &m->globals.items[i]->symbol : &m->functions.items[i - m->globals.count]->symbol;
        number_if_unnamed(p, value_key(symbol->value), symbol->name, &count);
    }
}

static void number_body(Printer *p, const Function *function) {
    const Module *m = p->m;
    uint32_t count = 0;
    for (Value v = function->first_parameter; v < function->first_parameter + ir_type(m, function->type)->count; v++)
        number_if_unnamed(p, value_key(v), ir_extra(m, v)->name, &count);
    VEC_EACH (const BlockId, block, &function->blocks) {
        number_if_unnamed(p, block_key(*block), ir_block(m, *block)->name, &count);
        IR_EACH_INST (m, v, *block)
            if (ir_type_of(m, v) != TY_VOID) number_if_unnamed(p, value_key(v), ir_extra(m, v)->name, &count);
    }
}

static void print_linkage(Printer *p, const IrSymbol *symbol) {
    /* Numbers that share a word were written by older versions of LLVM. */
    static const char linkages[20][22] = {
        [1] = "weak ",          [2] = "appending ",
        [3] = "internal ",      [4] = "linkonce ",
        [7] = "extern_weak ",   [8] = "common ",
        [9] = "private ",       [10] = "weak_odr ",
        [11] = "linkonce_odr ", [12] = "available_externally ",
        [13] = "private ",      [14] = "private ",
        [15] = "linkonce_odr ", [16] = "weak ",
        [17] = "weak_odr ",     [18] = "linkonce ",
        [19] = "linkonce_odr ",
    };
    static const char visibilities[][11] = {"", "hidden ", "protected "},
                      storage[][11] = {"", "dllimport ", "dllexport "};
    print(p, "%s%s%s", linkages[symbol->linkage], visibilities[symbol->visibility], storage[symbol->dll_storage]);
}

static void print_global(Printer *p, const Global *global) {
    static const char thread_modes[][16] = {"", "", "(localdynamic)", "(initialexec)", "(localexec)"};
    const IrSymbol *symbol = &global->symbol;
    uint32_t space = ir_type(p->m, ir_type_of(p->m, symbol->value))->count;
    print(p, "%V = %s", symbol->value, !global->initialiser && symbol->linkage == LINKAGE_EXTERNAL ? "external " : "");
    print_linkage(p, symbol);
    if (global->thread_local_mode) print(p, "thread_local%s ", thread_modes[global->thread_local_mode]);
    if (symbol->unnamed_address) print(p, "unnamed_addr ");
    if (space) print(p, "addrspace(%u) ", space);
    if (global->externally_initialised) print(p, "externally_initialized ");
    print(p, global->constant ? "constant %T" : "global %T", global->type);
    if (global->initialiser) print(p, " %V", global->initialiser);
    print_alignment(p, ",", symbol->alignment);
    print(p, "\n");
}

static void print_parameters(Printer *p, const Function *function) {
    const IrType *type = ir_type(p->m, function->type);
    for (uint32_t i = 0; i < type->count; i++) {
        Value parameter = function->first_parameter + i;
        print(p, i ? ", %T" : "%T", type->members[i]);
        print_attributes(p, function->attributes, i + 1);
        if (function->blocks.count && ir_extra(p->m, parameter)->name.size) print(p, " %V", parameter);
    }
    if (type->flags & TYPE_VARIADIC) print(p, type->count ? ", ..." : "...");
}

static void print_function_header(Printer *p, const Function *function) {
    const IrSymbol *symbol = &function->symbol;
    print(p, function->blocks.count ? "define " : "declare ");
    print_linkage(p, symbol);
    if (function->calling_convention) print(p, "cc %u ", function->calling_convention);
    p->out->count--; /* each attribute brings its own space */
    print_attributes(p, function->attributes, 0);
    print(p, " %T %V(", ir_type(p->m, function->type)->element, symbol->value);
    print_parameters(p, function);
    print(p, symbol->unnamed_address ? ") unnamed_addr" : ")");
    print_attributes(p, function->attributes, SLOT_FUNCTION);
    print_alignment(p, "", symbol->alignment);
    print_attachments(p, symbol->value, "");
}

/* LLVM 3.7 has no syntax for the label of an unnamed block, so that is a comment. */
static void print_block(Printer *p, BlockId id) {
    const Block *block = ir_block(p->m, id);
    if (block->index) print(p, "\n");
    if (block->name.size) print_identifier(p, "", block->name);
    if (block->name.size || block->index) print(p, block->name.size ? ":\n" : "; %B:\n", id);
    IR_EACH_INST (p->m, v, id) {
        print(p, "  ");
        print_instruction(p, v);
        print(p, "\n");
    }
}

static void print_definition(Printer *p, const Function *function) {
    number_body(p, function);
    print_function_header(p, function);
    print(p, " {\n");
    VEC_EACH (const BlockId, block, &function->blocks) print_block(p, *block);
    print(p, "}");
}

static void print_functions(Printer *p) {
    bool after_declaration = false;
    for (uint32_t i = 0; i < p->m->functions.count; i++) {
        const Function *function = p->m->functions.items[i];
        if (function->blocks.count || !after_declaration) print(p, "\n");
        after_declaration = !function->blocks.count;
        if (function->blocks.count)
            print_definition(p, function);
        else
            print_function_header(p, function);
        print(p, "\n");
    }
}

static void print_named_structs(Printer *p) {
    const char *before = "\n";
    for (TypeId id = 0; id < p->m->types.count; id++) {
        const IrType *type = ir_type(p->m, id);
        if (!(type->flags & TYPE_NAMED)) continue;
        print(p, "%s%T = type ", before, id);
        if (type->flags & TYPE_OPAQUE)
            print(p, "opaque");
        else
            print_struct_body(p, type);
        print(p, "\n");
        before = "";
    }
}

void disasm_module(Buffer *out, const Module *m) {
    Printer p = {.out = out, .m = m};
    number_symbols(&p);
    print(&p, "target datalayout = ");
    print_quoted(&p, m->data_layout);
    print(&p, "\ntarget triple = ");
    print_quoted(&p, m->triple);
    print(&p, "\n");
    print_named_structs(&p);
    if (m->globals.count) print(&p, "\n");
    for (uint32_t i = 0; i < m->globals.count; i++) print_global(&p, m->globals.items[i]);
    print_functions(&p);
    print_module_metadata(&p);
}

static bool defines(const Module *m, const Function *function, Value v) {
    const Inst *inst = ir_inst(m, v);
    if (inst->op == OP_PARAMETER) return function->first_parameter == v - inst->aux;
    uint32_t index = ir_block(m, inst->block)->index;
    return inst->block && index < function->blocks.count && function->blocks.items[index] == inst->block;
}

/* Numbers only what the line shows, so that many findings in a large function take little memory. */
static void number_for_line(Printer *p, Value v) {
    const Module *m = p->m;
    const Inst *inst = ir_inst(m, v);
    int_map_set(m->arena, &p->numbers, value_key(v), NOT_NUMBERED);
    for (uint32_t i = 0; i < inst->count; i++)
        int_map_set(m->arena, &p->numbers, value_key(inst->arg[i]), NOT_NUMBERED);
    for (uint32_t i = 0; i < inst_block_count(inst); i++)
        int_map_set(m->arena, &p->numbers, block_key(inst_blocks(inst)[i]), NOT_NUMBERED);
    number_symbols(p);
    for (uint32_t i = 0; i < m->functions.count; i++)
        if (defines(m, m->functions.items[i], v)) number_body(p, m->functions.items[i]);
}

Str disasm_value(const Module *m, Value v) {
    Buffer out = {.arena = m->arena};
    Printer p = {.out = &out, .m = m, .one_line = true};
    number_for_line(&p, v);
    if (ir_inst(m, v)->block)
        print_instruction(&p, v);
    else
        print(&p, "%O", v);
    return buffer_to_str(&out);
}

Str disasm_type(const Module *m, TypeId type) {
    Buffer out = {.arena = m->arena};
    print(&(Printer){.out = &out, .m = m}, "%T", type);
    return buffer_to_str(&out);
}

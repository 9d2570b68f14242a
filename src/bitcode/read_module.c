/* The module's block: its globals, its functions, and their names. */
#include "bitcode/reader.h"

enum { ALIGNMENT_LIMIT = 31, LINKAGE_LIMIT = 20, CONVENTION_LIMIT = 1024, ADDRESS_SPACE_LIMIT = 1 << 24 };

typedef VEC(BitBlock) BitBlocks;

/* Names, metadata and bodies refer to what may follow them, so they are read once the rest is known. */
typedef struct {
    Reader *r;
    bool has_version;
    U32Vec initialisers; /* for each global, a value's number plus one, or 0 */
    VEC(Function *) definitions;
    BitBlocks names, metadata, bodies;
} ModuleReader;

/* LLVM allows these, and a compiler for shaders has no use for them. Dropping one would change the module. */
static void require_absent(const Record *record, uint64_t field, const char *what) {
    if (field)
        job_fail(record->job, JOB_UNSUPPORTED, record->span, "the bitcode has %s, which dxilc does not read", what);
}

static uint8_t take_optional_below(Record *record, unsigned limit, const char *what) {
    return fields_left(record) ? (uint8_t)take_below(record, limit, what) : 0;
}

/* LLVM 3.7 writes only these. Its reader gives the older numbers further meanings, such as 'dllimport'. */
static uint8_t take_linkage(Record *record) {
    const uint32_t current = 1 << 0 | 1 << 2 | 1 << 3 | 1 << 7 | 1 << 8 | 1 << 9 | 1 << 12 | 0xF << 16;
    uint32_t linkage = take_below(record, LINKAGE_LIMIT, "a linkage");
    if (!(current >> linkage & 1)) refuse(record, "linkage %u is older than LLVM 3.7", linkage);
    return (uint8_t)linkage;
}

static void add_symbol(Reader *r, const IrSymbol *symbol, const Record *record) {
    r->m->spans[symbol->value] = record->span;
    VEC_PUSH(r->m->arena, &r->values, (Slot){.id = symbol->value});
}

static Global *take_global_type(Reader *r, Record *record) {
    TypeId type = take_type(r, record);
    uint32_t flags = take_below(record, ADDRESS_SPACE_LIMIT << GLOBAL_SPACE_SHIFT, "an address space");
    uint32_t space = flags >> GLOBAL_SPACE_SHIFT;
    if (!(flags & GLOBAL_EXPLICIT_TYPE)) {
        const IrType *pointer = ir_type(r->m, type);
        space = pointer->count;
        type = pointer->kind == KIND_POINTER ? pointer->element : TY_NONE;
    }
    if (!holds_values(r, type)) refuse(record, "a global has a type that no value can have");
    Global *global = ir_add_global(r->m, STR(""), type, space);
    global->constant = flags & GLOBAL_CONSTANT;
    return global;
}

static void read_global(ModuleReader *module, Record *record) {
    Global *global = take_global_type(module->r, record);
    IrSymbol *symbol = &global->symbol;
    VEC_PUSH(module->r->m->arena, &module->initialisers, take_below(record, UINT32_MAX, "a global's initialiser"));
    symbol->linkage = take_linkage(record);
    symbol->alignment = (uint8_t)take_below(record, ALIGNMENT_LIMIT, "an alignment");
    require_absent(record, take(record), "a section");
    symbol->visibility = take_optional_below(record, 3, "a visibility");
    global->thread_local_mode = take_optional_below(record, 5, "a thread-local mode");
    symbol->unnamed_address = take_optional(record) != 0;
    global->externally_initialised = take_optional(record) != 0;
    symbol->dll_storage = take_optional_below(record, 3, "a storage class");
    require_absent(record, take_optional(record), "a comdat");
    add_symbol(module->r, symbol, record);
}

static TypeId take_function_type(const Reader *r, Record *record) {
    TypeId type = take_type(r, record);
    if (ir_type(r->m, type)->kind == KIND_POINTER) type = ir_type(r->m, type)->element;
    if (ir_type(r->m, type)->kind != KIND_FUNCTION) refuse(record, "a function's type is not that of a function");
    return type;
}

static void expect_body(ModuleReader *module, const Record *record, Function *function) {
    Module *m = module->r->m;
    const IrType *type = ir_type(m, function->type);
    for (uint32_t i = 0; i < type->count; i++)
        if (type->members[i] == TY_METADATA) refuse(record, "a function with a body takes metadata");
    ir_add_parameters(m, function);
    VEC_PUSH(m->arena, &module->definitions, function);
}

static void read_declaration(ModuleReader *module, Record *record) {
    Reader *r = module->r;
    Function *function = ir_add_function(r->m, STR(""), take_function_type(r, record));
    IrSymbol *symbol = &function->symbol;
    function->calling_convention = take_below(record, CONVENTION_LIMIT, "a calling convention");
    if (!take(record)) expect_body(module, record, function);
    symbol->linkage = take_linkage(record);
    function->attributes = take_attributes(r, record);
    symbol->alignment = (uint8_t)take_below(record, ALIGNMENT_LIMIT, "an alignment");
    require_absent(record, take(record), "a section");
    symbol->visibility = (uint8_t)take_below(record, 3, "a visibility");
    require_absent(record, take_optional(record), "a garbage collector");
    symbol->unnamed_address = take_optional(record) != 0;
    require_absent(record, take_optional(record), "prologue data");
    symbol->dll_storage = take_optional_below(record, 3, "a storage class");
    require_absent(record, take_optional(record), "a comdat");
    require_absent(record, take_optional(record), "prefix data");
    require_absent(record, take_optional(record), "a personality function");
    add_symbol(r, symbol, record);
}

static void read_record(ModuleReader *module, Record *record) {
    Module *m = module->r->m;
    switch (record->code) {
    case MODULE_VERSION: module->has_version = take(record) == VERSION_WITH_RELATIVE_OPERANDS; break;
    case MODULE_TRIPLE: m->triple = take_all_text(record); break;
    case MODULE_DATA_LAYOUT: m->data_layout = take_all_text(record); break;
    case MODULE_GLOBAL: read_global(module, record); break;
    case MODULE_FUNCTION: read_declaration(module, record); break;
    case MODULE_ASSEMBLY: require_absent(record, true, "inline assembly"); break;
    case MODULE_ALIAS: require_absent(record, true, "an alias"); break;
    default: break; /* such as the names of sections, which matter only once something is in one */
    }
}

static void read_inner_block(ModuleReader *module, const Record *place, BitBlock *inner) {
    Reader *r = module->r;
    switch (inner->id) {
    case BLOCK_ATTRIBUTE_GROUPS: read_attribute_groups(r, inner); break;
    case BLOCK_ATTRIBUTE_LISTS:
        if (r->attribute_lists.count) refuse(place, "the module has two blocks of attributes");
        read_attribute_lists(r, inner);
        break;
    case BLOCK_TYPES: read_types(r, inner); break;
    case BLOCK_CONSTANTS: read_constants(r, inner); break;
    case BLOCK_NAMES: VEC_PUSH(r->m->arena, &module->names, *inner); break;
    case BLOCK_METADATA: VEC_PUSH(r->m->arena, &module->metadata, *inner); break;
    case BLOCK_FUNCTION: VEC_PUSH(r->m->arena, &module->bodies, *inner); break;
    case BLOCK_USE_ORDER: check_use_order(r, inner); break;
    default: refuse(place, "a module cannot hold a block of kind %u", inner->id);
    }
}

static void set_initialisers(ModuleReader *module, const Record *place) {
    Reader *r = module->r;
    for (uint32_t i = 0; i < module->initialisers.count; i++) {
        if (!module->initialisers.items[i]) continue;
        Global *global = r->m->globals.items[i];
        global->initialiser = value_at(r, place, module->initialisers.items[i] - 1, global->type);
        if (ir_type_of(r->m, global->initialiser) != global->type)
            refuse(place, "a global's initialiser has another type than the global");
    }
}

static Str *name_of_value(Reader *r, Record *record) {
    Value v = r->values.items[take_below(record, r->values.count, "a named value's number")].id;
    const Inst *inst = ir_inst(r->m, v);
    if (inst->op == OP_GLOBAL && !r->function) return &inst->global->symbol.name;
    if (inst->op == OP_FUNCTION && !r->function) return &inst->function->symbol.name;
    if (!inst->block && inst->op != OP_PARAMETER) refuse(record, "a name is given to what cannot have one there");
    return &ir_edit_extra(r->m, v)->name;
}

static uint32_t blocks_in_scope(const Reader *r) { return r->function ? r->function->blocks.count : 0; }

static Str *name_of_block(const Reader *r, Record *record) {
    uint32_t index = take_below(record, blocks_in_scope(r), "a named block's number");
    return &ir_block(r->m, r->function->blocks.items[index])->name;
}

void read_names(Reader *r, BitBlock *block) {
    for (Record record; bits_next_record(block, &record);) {
        if (record.code != NAME_OF_VALUE && record.code != NAME_OF_BLOCK) continue;
        Str *name = record.code == NAME_OF_VALUE ? name_of_value(r, &record) : name_of_block(r, &record);
        *name = take_all_text(&record);
    }
}

/* We keep none of it, but LLVM reads it, also in a debug part that is passed on as it is. */
void check_use_order(const Reader *r, BitBlock *block) {
    for (Record record; bits_next_record(block, &record);) {
        if (record.code != USE_ORDER_OF_VALUE && record.code != USE_ORDER_OF_BLOCK) continue;
        if (fields_left(&record) < 3) refuse(&record, "an order of uses has fewer than two of them");
        if (record.end[-1] >= (record.code == USE_ORDER_OF_VALUE ? r->values.count : blocks_in_scope(r)))
            refuse(&record, "an order of uses is for a value or block that does not exist");
    }
}

static void read_deferred_blocks(ModuleReader *module, const Record *place) {
    Reader *r = module->r;
    VEC_EACH (BitBlock, block, &module->names) read_names(r, block);
    VEC_EACH (BitBlock, block, &module->metadata) read_metadata(r, block);
    check_module_metadata(r, place);
    if (module->bodies.count != module->definitions.count)
        refuse(place, "the module defines %u functions but has %u bodies", module->definitions.count,
               module->bodies.count);
    for (uint32_t i = 0; i < module->bodies.count; i++)
        read_function(r, &module->bodies.items[i], module->definitions.items[i]);
}

Module *bitcode_read(Job *job, Bytes bitcode, uint32_t file_offset) {
    Reader r = {.m = ir_new_module(job)};
    r.m->triple = r.m->data_layout = STR("");
    ModuleReader module = {.r = &r};
    BitBlock block = bits_open(&r.bits, job, bitcode, file_offset), inner;
    Record record;
    for (Found found; (found = bits_next(&block, &record, &inner)) != FOUND_END;) {
        if (found == FOUND_BLOCK)
            read_inner_block(&module, &record, &inner);
        else
            read_record(&module, &record);
    }
    if (!module.has_version) refuse(&record, "the module is not in the format of LLVM 3.7, whose version is 1");
    set_initialisers(&module, &record);
    read_deferred_blocks(&module, &record);
    return r.m;
}

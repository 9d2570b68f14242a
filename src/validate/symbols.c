/* LLVM's rules for what a module declares: linkage, attributes, and LLVM's own named metadata. */
#include "validate/tuples.h"
#include "validate/validator.h"

#define INVALID(v, ...) REPORT(v, "Bitcode.Valid", __VA_ARGS__)

enum { LINKAGE_EXTERNAL_WEAK = 7, LINKAGE_COMMON = 8, LINKAGE_AVAILABLE_EXTERNALLY = 12, DLL_IMPORT = 1 };
enum { JUMP_TABLE = 40 }; /* an attribute */

/* Sets of attributes, by their numbers in bitcode. */
#define ATTRIBUTE(number) ((uint64_t)1 << (number))
#define ALWAYS_INLINE ATTRIBUTE(2)
#define BY_VALUE ATTRIBUTE(3)
#define IN_REGISTER ATTRIBUTE(5)
#define MIN_SIZE ATTRIBUTE(6)
#define NEST ATTRIBUTE(8)
#define NO_INLINE ATTRIBUTE(14)
#define OPTIMISE_SIZE ATTRIBUTE(19)
#define RETURNED ATTRIBUTE(22)
#define STRUCT_RESULT ATTRIBUTE(29)
#define OPTIMISE_NONE ATTRIBUTE(37)
#define IN_ALLOCA ATTRIBUTE(38)

#define EXTENSIONS (ATTRIBUTE(24) | ATTRIBUTE(34))
#define MEMORY_EFFECTS (ATTRIBUTE(ATTRIBUTE_READ_NONE) | ATTRIBUTE(ATTRIBUTE_READ_ONLY))
#define PASSING_MODES (BY_VALUE | NEST | STRUCT_RESULT | IN_ALLOCA)
#define OF_POINTER_PARAMETERS (PASSING_MODES | ATTRIBUTE(ATTRIBUTE_NO_CAPTURE) | MEMORY_EFFECTS)
#define OF_POINTERS (ATTRIBUTE(ATTRIBUTE_NO_ALIAS) | ATTRIBUTE(39) | ATTRIBUTE(41) | ATTRIBUTE(42))
#define OF_ANY_VALUE (ATTRIBUTE(ATTRIBUTE_ALIGN) | IN_REGISTER)
#define OF_VALUES (OF_ANY_VALUE | OF_POINTERS | OF_POINTER_PARAMETERS | EXTENSIONS | RETURNED)

static uint64_t attributes_allowed(const Validator *v, const IrType *function, uint32_t slot) {
    if (slot == SLOT_FUNCTION) return ~OF_VALUES | MEMORY_EFFECTS;

    TypeKind kind = ir_type(v->m, slot ? function->members[slot - 1] : function->element)->kind;
    uint64_t allowed = OF_ANY_VALUE | (slot && kind == ir_type(v->m, function->element)->kind ? RETURNED : 0);
    if (kind == KIND_POINTER) return allowed | OF_POINTERS | (slot ? OF_POINTER_PARAMETERS : 0);
    return kind == KIND_INT ? allowed | EXTENSIONS : allowed;
}

static bool attributes_conflict(uint64_t set) {
    static const uint64_t exclusive[] = {MEMORY_EFFECTS,
                                         EXTENSIONS,
                                         PASSING_MODES,
                                         (PASSING_MODES & ~STRUCT_RESULT) | IN_REGISTER,
                                         IN_ALLOCA | ATTRIBUTE(ATTRIBUTE_READ_ONLY),
                                         NO_INLINE | ALWAYS_INLINE,
                                         STRUCT_RESULT | RETURNED,
                                         OPTIMISE_NONE | OPTIMISE_SIZE,
                                         OPTIMISE_NONE | MIN_SIZE};
    uint64_t repeats = 0;
    for (size_t i = 0; i < COUNT(exclusive); i++) repeats |= (set & exclusive[i]) & ((set & exclusive[i]) - 1);
    return repeats || (set & OPTIMISE_NONE && !(set & NO_INLINE));
}

void check_attributes(Validator *v, AttributesId list, TypeId function_type) {
    const AttributeList *attributes = &v->m->attribute_lists.items[list];
    const IrType *function = ir_type(v->m, function_type);
    uint64_t earlier = 0;
    for (uint32_t i = 0; i < attributes->count;) {
        uint32_t slot = attributes->items[i].slot;
        uint64_t set = 0;
        for (; i < attributes->count && attributes->items[i].slot == slot; i++)
            if (attributes->items[i].kind != ATTRIBUTE_TEXT) set |= ATTRIBUTE(attributes->items[i].kind & 63);
        if ((slot != SLOT_FUNCTION && slot > function->count) || set & ~attributes_allowed(v, function, slot))
            INVALID(v, "an attribute does not suit the function, result or parameter that has it");
        else if (attributes_conflict(set))
            INVALID(v, "two attributes contradict each other");
        else if (set & STRUCT_RESULT && (slot > 2 || function->element != TY_VOID))
            INVALID(v, "only the first or second parameter of a void function can be 'sret'");
        else if (set & earlier & (STRUCT_RESULT | NEST | RETURNED) || (set & IN_ALLOCA && slot != function->count))
            INVALID(v, "only one parameter can be 'sret', 'nest' or 'returned', and only the last 'inalloca'");
        earlier |= set;
    }
}

static void check_linkage(Validator *v, const IrSymbol *symbol, bool is_defined) {
    bool is_import = !is_defined && symbol->linkage == LINKAGE_EXTERNAL;
    if (!is_defined && !is_import && symbol->linkage != LINKAGE_EXTERNAL_WEAK)
        INVALID(v, "what is only declared must have external linkage");
    if (symbol->dll_storage == DLL_IMPORT && !is_import && symbol->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
        INVALID(v, "only an external declaration can be 'dllimport'");
}

static void check_global(Validator *v, const Global *global) {
    look_at(v, (Place){.global = global});
    check_linkage(v, &global->symbol, global->initialiser);
    const Inst *initialiser = ir_inst(v->m, global->initialiser);
    if (global->initialiser && initialiser->type != global->type) INVALID(v, "the initialiser has another type");
    if (global->symbol.linkage == LINKAGE_APPENDING && ir_type(v->m, global->type)->kind != KIND_ARRAY)
        INVALID(v, "only an array can have appending linkage");
    bool is_zero = initialiser->op == OP_NULL || ir_is_bits(v->m, global->initialiser, 0);
    if (global->symbol.linkage == LINKAGE_COMMON && (global->constant || !is_zero))
        INVALID(v, "a global with common linkage must be writable, and start as zero");
}

static void check_function(Validator *v, const Function *function) {
    look_at(v, (Place){.function = function});
    check_linkage(v, &function->symbol, function->blocks.count);
    if (function->symbol.linkage == LINKAGE_APPENDING || function->symbol.linkage == LINKAGE_COMMON)
        INVALID(v, "a function cannot have appending or common linkage");
    if (function->blocks.count && str_starts_with(function->symbol.name, STR("llvm.")))
        INVALID(v, "an intrinsic cannot have a body");
    if (!function->symbol.unnamed_address && ir_has_attribute(v->m, function->attributes, SLOT_FUNCTION, JUMP_TABLE))
        INVALID(v, "only an 'unnamed_addr' function can be 'jumptable'");
    /* We give a declaration its attributes from a table. */
    if (v->was_read || function->blocks.count) check_attributes(v, function->attributes, function->type);
}

static bool is_module_flag(const Module *m, MdId flag) {
    enum { FIRST_BEHAVIOUR = 1, LAST_BEHAVIOUR = 6 };
    uint64_t behaviour = md_as_integer(m, tuple_item(m, flag, 0));
    return tuple_size(m, flag) == 3 && behaviour >= FIRST_BEHAVIOUR && behaviour <= LAST_BEHAVIOUR &&
           md_kind_of(m, tuple_item(m, flag, 1)) == MD_STRING;
}

static void check_llvm_metadata(Validator *v) {
    const Module *m = v->m;
    look_at(v, (Place){0});
    if (!is_data_layout(m->data_layout)) INVALID(v, "'%s' is not a data layout", SHOWN(v, m->data_layout));
    check_debug_version(&v->findings, m);
    const NamedMd *producers = md_find_named(&m->metadata, STR("llvm.ident"));
    for (uint32_t i = 0; producers && i < producers->count; i++) {
        MdId producer = producers->operands[i];
        if (tuple_size(m, producer) != 1 || md_kind_of(m, tuple_item(m, producer, 0)) != MD_STRING)
            INVALID(v, "each node of llvm.ident must hold one string");
    }
    const NamedMd *flags = md_find_named(&m->metadata, STR("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->count; i++)
        if (!is_module_flag(m, flags->operands[i]))
            INVALID(v, "each node of llvm.module.flags must hold a behaviour, a name and a value");
}

void check_debug_version(Findings *findings, const Module *m) {
    enum { DEBUG_VERSION = 3 };
    bool has_debug_info = md_find_named(&m->metadata, STR("llvm.dbg.cu"));
    VEC_EACH (Extra *const, extra, &m->extras) has_debug_info |= *extra && (*extra)->location.scope;
    const NamedMd *flags = md_find_named(&m->metadata, STR("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->count; i++)
        if (is_module_flag(m, flags->operands[i]) &&
            str_is(md_as_text(m, tuple_item(m, flags->operands[i], 1)), "Debug Info Version") &&
            md_as_integer(m, tuple_item(m, flags->operands[i], 2)) == DEBUG_VERSION)
            return;
    if (has_debug_info)
        report(findings, "Bitcode.Valid", "debug information needs the module flag 'Debug Info Version' to be 3");
}

void check_symbols(Validator *v) {
    VEC_EACH (Global *, global, &v->m->globals) check_global(v, *global);
    VEC_EACH (Function *, function, &v->m->functions) check_function(v, *function);
    if (v->was_read) check_llvm_metadata(v);
}

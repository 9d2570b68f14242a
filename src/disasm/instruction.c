#include "disasm/printer.h"
#include "ir/dx_ops.h"

static const char *predicate_name(unsigned predicate) {
    static const char floats[][6] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                     "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
    static const char integers[][4] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
    if (predicate < COUNT(floats)) return floats[predicate];
    return predicate - ICMP_EQ < COUNT(integers) ? integers[predicate - ICMP_EQ] : "?";
}

/* The words for the low bits of Inst.flags. */
typedef const char FlagNames[5][9];

static FlagNames *flag_names(const Inst *inst) {
    static FlagNames none = {""}, wraps = {"nuw", "nsw"}, exact = {"exact"}, address = {"inbounds"},
                     access = {"volatile"}, fast = {"fast"}, relaxed = {"", "nnan", "ninf", "nsz", "arcp"};
    if (op_has(inst->op, OP_HAS_FAST_MATH)) return inst->flags & FLAG_UNSAFE_ALGEBRA ? &fast : &relaxed;
    switch (inst->op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SHL: return &wraps;
    case OP_UDIV:
    case OP_SDIV:
    case OP_LSHR:
    case OP_ASHR: return &exact;
    case OP_GEP: return &address;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG: return &access;
    default: return &none;
    }
}

void print_operation(Printer *p, const Inst *inst) {
    static const char updates[][5] = {"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"};
    FlagNames *names = flag_names(inst);
    print(p, "%s", op_info[inst->op].name);
    if ((inst->op == OP_LOAD || inst->op == OP_STORE) && inst->aux) print(p, " atomic");
    if (inst->op == OP_CMPXCHG && inst->flags & FLAG_WEAK) print(p, " weak");
    for (unsigned bit = 0; bit < COUNT(*names); bit++)
        if (inst->flags >> bit & 1 && (*names)[bit][0]) print(p, " %s", (*names)[bit]);
    if (inst->op == OP_ICMP || inst->op == OP_FCMP) print(p, " %s", predicate_name(inst->sub));
    if (inst->op == OP_ATOMICRMW) print(p, " %s", inst->sub < COUNT(updates) ? updates[inst->sub] : "?");
}

void print_alignment(Printer *p, const char *before, unsigned encoded) {
    if (encoded) print(p, "%s align %u", before, (uint32_t)1 << ((encoded - 1) & 31));
}

void print_attributes(Printer *p, AttributesId list, uint32_t slot) {
    static const char names[] =
        "\0align\0alwaysinline\0byval\0inlinehint\0inreg\0minsize\0naked\0nest\0noalias\0nobuiltin\0nocapture\0"
        "noduplicate\0noimplicitfloat\0noinline\0nonlazybind\0noredzone\0noreturn\0nounwind\0optsize\0readnone\0"
        "readonly\0returned\0returns_twice\0signext\0alignstack\0ssp\0sspreq\0sspstrong\0sret\0sanitize_address\0"
        "sanitize_thread\0sanitize_memory\0uwtable\0zeroext\0builtin\0cold\0optnone\0inalloca\0nonnull\0jumptable\0"
        "dereferenceable\0dereferenceable_or_null\0convergent\0safestack\0argmemonly";
    VEC_EACH (const Attribute, attribute, &p->m->attribute_lists.items[list]) {
        if (attribute->slot != slot) continue;
        const char *name = names;
        for (uint32_t kind = 0; kind < attribute->kind; kind++) name += strlen(name) + 1;
        print(p, " %s", name);
        if (attribute->number)
            print(p, attribute->kind == ATTRIBUTE_ALIGN ? " %u" : "(%u)", (uint32_t)attribute->number);
        if (attribute->kind == ATTRIBUTE_TEXT) print_quoted(p, attribute->key);
        if (!attribute->text.size) continue;
        print(p, "=");
        print_quoted(p, attribute->text);
    }
}

static void print_ordering(Printer *p, const Inst *inst) {
    static const char orders[8][10] = {"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"};
    if (!inst->aux) return;
    print(p, inst->aux >> 4 & SCOPE_CROSS_THREAD ? " %s" : " singlethread %s", orders[inst->aux & 7]);
    if (inst->op == OP_CMPXCHG) print(p, " %s", orders[inst->aux >> 8 & 7]);
}

static void print_call(Printer *p, Value v, const Inst *call) {
    const Extra *extra = ir_extra(p->m, v);
    const Inst *callee = ir_inst(p->m, call->aux);
    bool variadic = callee->op == OP_FUNCTION && ir_type(p->m, callee->function->type)->flags & TYPE_VARIADIC;
    print(p, call->flags & FLAG_MUST_TAIL ? "musttail call" : call->flags & FLAG_TAIL ? "tail call" : "call");
    if (extra->calling_convention) print(p, " cc %u", extra->calling_convention);
    print_attributes(p, extra->call_attributes, 0);
    print(p, " %T %V(", variadic ? callee->function->type : call->type, call->aux);
    for (uint32_t i = 0; i < call->count; i++) {
        print(p, i ? ", %T" : "%T", ir_type_of(p->m, call->arg[i]));
        print_attributes(p, extra->call_attributes, i + 1);
        print(p, " %V", call->arg[i]);
    }
    print(p, ")");
    print_attributes(p, extra->call_attributes, SLOT_FUNCTION);
}

static void print_phi(Printer *p, const Inst *phi) {
    print(p, "%T ", phi->type);
    for (uint32_t i = 0; i < phi->count; i++)
        print(p, i ? ", [ %V, %B ]" : "[ %V, %B ]", phi->arg[i], inst_blocks(phi)[i]);
}

static void print_branch(Printer *p, const Inst *branch) {
    if (branch->count) print(p, "%O, label %B, ", branch->arg[0], inst_blocks(branch)[0]);
    print(p, "label %B", inst_blocks(branch)[branch->count]);
}

static void print_switch(Printer *p, const Inst *inst) {
    print(p, "%O, label %B [", inst->arg[0], inst_blocks(inst)[0]);
    for (uint32_t i = 1; i < inst->count; i++)
        print(p, "%s %O, label %B", p->one_line ? "" : "\n   ", inst->arg[i], inst_blocks(inst)[i]);
    print(p, p->one_line ? " ]" : "\n  ]");
}

static void print_alloca(Printer *p, const Inst *inst) {
    print(p, "%T", ir_type(p->m, inst->type)->element);
    if (inst->count && (!ir_is_bits(p->m, inst->arg[0], 1) || ir_type_of(p->m, inst->arg[0]) != TY_I32))
        print(p, ", %O", inst->arg[0]);
    print_alignment(p, ",", inst->sub);
}

static void print_member_access(Printer *p, const Inst *inst) {
    print_operands(p, inst->arg, inst->count);
    print(p, ", %u", inst->aux);
    for (uint32_t i = 0; i < inst->sub; i++) print(p, ", %u", inst->arg[inst->count + i]);
}

static void print_memory_access(Printer *p, const Inst *inst) {
    if (inst->op == OP_LOAD) print(p, "%T, ", inst->type);
    if (inst->op == OP_STORE)
        print(p, "%O, %O", inst->arg[1], inst->arg[0]);
    else
        print_operands(p, inst->arg, inst->count);
    print_ordering(p, inst);
    if (inst->op == OP_LOAD || inst->op == OP_STORE) print_alignment(p, ",", inst->sub);
}

/* What follows the operation's name and a space. */
static void print_rest(Printer *p, const Inst *inst) {
    switch (inst->op) {
    case OP_PHI: print_phi(p, inst); return;
    case OP_BR: print_branch(p, inst); return;
    case OP_SWITCH: print_switch(p, inst); return;
    case OP_ALLOCA: print_alloca(p, inst); return;
    case OP_EXTRACTVALUE:
    case OP_INSERTVALUE: print_member_access(p, inst); return;
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
    case OP_FENCE: print_memory_access(p, inst); return;
    case OP_GEP: print(p, "%T, ", ir_type(p->m, ir_type_of(p->m, inst->count ? inst->arg[0] : 0))->element); break;
    case OP_RET: print(p, inst->count ? "" : "void"); break;
    default: break;
    }
    if (inst->count == 2 && (op_has(inst->op, OP_IS_BINARY) || inst->op == OP_ICMP || inst->op == OP_FCMP))
        print(p, "%O, %V", inst->arg[0], inst->arg[1]);
    else
        print_operands(p, inst->arg, inst->count);
    if (op_has(inst->op, OP_IS_CAST)) print(p, " to %T", inst->type);
}

void print_instruction(Printer *p, Value v) {
    const Inst *inst = ir_inst(p->m, v);
    if (inst->type != TY_VOID) print(p, "%V = ", v);
    if (inst->op == OP_CALL || inst->op == OP_DX) {
        print_call(p, v, inst);
    } else {
        print_operation(p, inst);
        if (inst->op != OP_UNREACHABLE && inst->op != OP_FENCE) print(p, " ");
        print_rest(p, inst);
    }
    if (!p->one_line) print_attachments(p, v, ",");
    if (inst->op == OP_DX) print(p, "  ; %s", dx_name(inst->sub));
    if (inst->flags & FLAG_PRECISE) print(p, "  ; precise");
}

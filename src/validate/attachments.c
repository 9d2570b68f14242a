/* The metadata that an instruction may carry. */
#include "validate/tuples.h"
#include "validate/validator.h"

/* A longer chain of nodes is taken for a cycle. */
enum { LONGEST_CHAIN = 256 };

static bool is_16_bit(TypeId type) { return type == TY_I16 || type == TY_F16; }

static void check_precise(Validator *v, const Inst *inst, MdId node) {
    if (!(v->shader->flags & SHADER_16_BIT) || !uses_minimum_precision(v)) return;
    MdId item = tuple_item(v->m, node, 0);
    if (tuple_size(v->m, node) != 1 || !md_is_integer(v->m, item))
        REPORT(v, "Meta.WellFormed", "dx.precise must hold one integer");
    else if (md_as_integer(v->m, item) > 1)
        REPORT(v, "Meta.ValueRange", "dx.precise must be 0 or 1");
    if (md_as_integer(v->m, item) != 1) return;
    for (uint32_t i = 0; i < inst->count; i++)
        if (is_16_bit(operand(v, inst, i)->type))
            REPORT(v, "Instr.MinPrecisionNotPrecise", "operand %u has minimum precision, so it cannot be precise", i);
}

static void check_flow_hints(Validator *v, const Inst *inst, MdId node) {
    enum { FIRST_HINT_AT = 2, BRANCH = 1, FLATTEN = 2, FORCE_CASE = 5 };
    if (!op_has(inst->op, OP_ENDS_BLOCK)) {
        REPORT(v, "Meta.ControlFlowHintNotOnControlFlow", "only the end of a block can have control flow hints");
        return;
    }
    unsigned hints = 0;
    for (uint32_t i = FIRST_HINT_AT; i < tuple_size(v->m, node); i++) {
        uint32_t hint = (uint32_t)md_as_integer(v->m, tuple_item(v->m, node, i));
        if (!md_is_integer(v->m, tuple_item(v->m, node, i)))
            REPORT(v, "Meta.WellFormed", "a control flow hint must be an integer");
        else if (hint != BRANCH && hint != FLATTEN && hint != FORCE_CASE)
            REPORT(v, "Meta.InvalidControlFlowHint", "the hint %u is not branch, flatten or forcecase", hint);
        else
            hints |= 1u << hint;
    }
    if (hints & 1 << BRANCH && hints & 1 << FLATTEN)
        REPORT(v, "Meta.BranchFlatten", "the hints ask both to branch and to flatten");
    if (hints & 1 << FORCE_CASE && inst->op != OP_SWITCH)
        REPORT(v, "Meta.ForceCaseOnSwitch", "only a switch can have the hint forcecase");
}

static void check_non_uniform(Validator *v, const Inst *inst, MdId node) {
    MdId item = tuple_item(v->m, node, 0);
    if (!shader_is_library(v->shader)) REPORT(v, "Meta.Used", "only a library has a use for dx.nonuniform");
    if (inst->op != OP_GEP || tuple_size(v->m, node) != 1 || !md_is_integer(v->m, item))
        REPORT(v, "Meta.WellFormed", "dx.nonuniform must hold one integer, and be on a getelementptr");
    else if (md_as_integer(v->m, item) != 1)
        REPORT(v, "Meta.ValueRange", "dx.nonuniform must be 1");
}

static bool is_unroll_hint(const Module *m, MdId hint) {
    Str name = md_as_text(m, tuple_item(m, hint, 0));
    if (tuple_size(m, hint) > 2) return false;
    if (str_is(name, "llvm.loop.unroll.count")) return md_is_integer(m, tuple_item(m, hint, 1));
    return str_is(name, "llvm.loop.unroll.full") || str_is(name, "llvm.loop.unroll.disable");
}

/* A loop's node starts with itself, and may go on with a hint or with another such node. */
static bool is_loop_node(const Module *m, MdId node) {
    for (int depth = 0; depth < LONGEST_CHAIN; depth++) {
        if (!node || tuple_item(m, node, 0) != node) return depth && is_unroll_hint(m, node);
        if (tuple_size(m, node) != 2) return tuple_size(m, node) == 1;
        node = tuple_item(m, node, 1);
    }
    return false;
}

/* Each node names its parent, up to a root that holds only a name. */
static bool is_alias_type(const Module *m, MdId node) {
    /* LLVM's reader takes this for an older form, and makes four items of it. */
    if (tuple_size(m, node) == 3 && md_kind_of(m, tuple_item(m, node, 0)) != MD_TUPLE) return false;
    for (int depth = 0; depth < LONGEST_CHAIN; depth++) {
        uint32_t size = tuple_size(m, node);
        if (size == 1) return md_kind_of(m, tuple_item(m, node, 0)) == MD_STRING;
        if (!tuple_item(m, node, 0)) return false;
        if (size != 2 && (size != 3 || md_as_integer(m, tuple_item(m, node, 2)) > 1)) return false;
        node = tuple_item(m, node, 1);
    }
    return false;
}

static bool is_value_range(const Module *m, const Inst *inst, MdId node) {
    uint32_t size = tuple_size(m, node);
    if (!size || (inst->op != OP_LOAD && inst->op != OP_CALL && inst->op != OP_DX)) return false;
    for (uint32_t i = 0; i < MIN(size, LONGEST_CHAIN); i += 2) {
        const Inst *low = md_as_value(m, tuple_item(m, node, i)), *high = md_as_value(m, tuple_item(m, node, i + 1));
        if (low->op != OP_CONST || high->op != OP_CONST || low == high) return false;
        if (low->type != inst->type || high->type != inst->type || type_is_float(inst->type)) return false;
    }
    return true;
}

static void check_attachment(Validator *v, const Inst *inst, Str kind, MdId node) {
    if (str_is(kind, "dx.precise")) {
        check_precise(v, inst, node);
    } else if (str_is(kind, "dx.controlflow.hints")) {
        check_flow_hints(v, inst, node);
    } else if (str_is(kind, "dx.nonuniform")) {
        check_non_uniform(v, inst, node);
    } else if (str_is(kind, "llvm.loop")) {
        if (!is_loop_node(v->m, node))
            REPORT(v, "Meta.WellFormed", "llvm.loop must hold itself, and at most one hint about unrolling");
    } else if (str_is(kind, "tbaa")) {
        if (!is_alias_type(v->m, node)) REPORT(v, "Meta.WellFormed", "tbaa must lead to a root that has a name");
    } else if (str_is(kind, "range")) {
        if (!is_value_range(v->m, inst, node))
            REPORT(v, "Bitcode.Valid", "range must be on a load or call, and hold pairs of integers of its type");
    } else if (!str_is(kind, "noalias") && !str_is(kind, "alias.scope")) {
        REPORT(v, "Meta.Used", "DXIL has no use for metadata of the kind '%s'", SHOWN(v, kind));
    }
}

void check_attachments(Validator *v, Value instruction) {
    const Extra *extra = ir_extra(v->m, instruction);
    VEC_EACH (const Attachment, attachment, &extra->attachments)
        check_attachment(v, ir_inst(v->m, instruction), v->m->metadata.kinds.items[attachment->kind], attachment->node);
}

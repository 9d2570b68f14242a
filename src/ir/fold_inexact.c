/* Rules that `fast` allows: they assume that no number is infinite or NaN, and ignore the sign of zero. */
#include "ir/fold.h"

static bool is_zero(const Module *m, Value v) {
    const Inst *inst = ir_inst(m, v);
    return inst->op == OP_CONST && !(inst->bits & ~sign_bit(inst->type));
}

static bool is_dot(const Inst *inst) { return inst->op == OP_DX && inst->sub >= DX_Dot2 && inst->sub <= DX_Dot4; }

bool fold_inexact_applies(const Module *m, const Inst *inst) {
    if (inst->op == OP_FADD || inst->op == OP_FMUL) return is_zero(m, inst->arg[1]);
    if (inst->op == OP_FDIV) return is_zero(m, inst->arg[0]);
    if (!is_dot(inst) && !dx_is(inst, DX_FMad)) return false;
    for (uint32_t i = 1; i < inst->count; i++)
        if (is_zero(m, inst->arg[i])) return true;
    return false;
}

static Value dot_without_zero_terms(Builder *b, const Inst *dot) {
    uint32_t size = (dot->count - 1) / 2, kept = 0;
    Value terms[8], right[4];
    for (uint32_t i = 1; i <= size; i++) {
        if (is_zero(b->m, dot->arg[i]) || is_zero(b->m, dot->arg[size + i])) continue;
        terms[kept] = dot->arg[i];
        right[kept++] = dot->arg[size + i];
    }
    if (kept < 2) return kept ? ir_fmul(b, terms[0], right[0]) : ir_zero(b->m, dot->type);
    memcpy(terms + kept, right, kept * sizeof *right);
    return ir_dx(b, DX_Dot2 + kept - 2, dot->type, terms, 2 * kept);
}

Value fold_inexact(Builder *b, const Inst *inst) {
    if (!fold_inexact_applies(b->m, inst)) return 0;
    if (is_dot(inst)) return dot_without_zero_terms(b, inst);
    if (inst->op == OP_DX) return ir_fadd(b, ir_fmul(b, inst->arg[1], inst->arg[2]), inst->arg[3]);
    return inst->op == OP_FADD ? inst->arg[0] : ir_zero(b->m, inst->type);
}

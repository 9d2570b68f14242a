/* Instructions that compute on registers alone. */
#include "dxbc/converter.h"

/* One lane's sources, and its result for each destination. */
typedef struct {
    Value in[4], out[2];
    TypeId type; /* of the first result */
} Lane;

static TypeId type_of(const Converter *c, Value value) { return ir_type_of(c->m, value); }

/* Direct3D saturates, and turns NaN into 0; LLVM leaves both undefined. FMax gives its other operand for a NaN, so
 * the comparison, which may be `fast`, never sees one. */
static Value to_integer(Converter *c, Op cast, Value x) {
    Builder *b = c->b;
    TypeId type = type_of(c, x);
    bool is_signed = cast == OP_FPTOSI;
    Value floor = ir_float(c->m, type, is_signed ? -2147483648.0 : 0.0);
    Value limit = ir_float(c->m, type, is_signed ? 2147483648.0 : 4294967296.0);
    Value number = ir_dx2(b, DX_FMax, x, floor), converted = ir_cast(b, cast, number, TY_I32);
    Value is_too_large = ir_compare(b, FCMP_OGE, number, limit);
    Value clamped = ir_select(b, is_too_large, ir_i32(c->m, is_signed ? INT32_MAX : UINT32_MAX), converted);
    if (!is_signed) return clamped;
    Value is_nan = ir_dx1(b, DX_IsNaN, ir_cast(b, OP_FPTRUNC, x, TY_F32));
    return ir_select(b, is_nan, ir_i32(c->m, 0), clamped);
}

/* FXC writes isnan(x) as x != x, which a driver may fold away once it is `fast`. */
static Value compare(Converter *c, Predicate predicate, Value x, Value y) {
    if (x != y || (predicate != FCMP_UNE && predicate != FCMP_OEQ)) return ir_compare(c->b, predicate, x, y);
    Value is_nan = ir_dx1(c->b, DX_IsNaN, ir_cast(c->b, OP_FPTRUNC, x, TY_F32));
    return predicate == FCMP_UNE ? is_nan : ir_not(c->b, is_nan);
}

static Value logic(Converter *c, Op op, const Lane *lane) {
    Value x = lane->in[0], y = lane->in[1];
    if (!y) return ir_not(c->b, x);
    if (type_of(c, x) == type_of(c, y)) return ir_binary(c->b, op, x, y);
    Value mask = type_of(c, x) == TY_I1 ? x : y, bits = mask == x ? y : x;
    return ir_select(c->b, mask, bits, ir_zero(c->m, type_of(c, bits)));
}

static Value call(Converter *c, DxOp op, const Lane *lane) {
    TypeId overload = dx_ops[op].overloads ? type_of(c, lane->in[0]) : TY_VOID;
    return ir_dx(c->b, op, overload, lane->in, dx_operand_count(op));
}

/* Plain operations stand in for these calls where they can, since drivers and the optimiser know them better. */
static void two_results(Converter *c, DxOp op, Lane *lane) {
    Value x = lane->in[0], y = lane->in[1];
    if (op == DX_UDiv && ir_is_const(c->m, y)) {
        bool by_zero = !ir_bits(c->m, y);
        lane->out[0] = by_zero ? ir_i32(c->m, UINT32_MAX) : ir_binary(c->b, OP_UDIV, x, y);
        lane->out[1] = by_zero ? lane->out[0] : ir_binary(c->b, OP_UREM, x, y);
    } else if ((op == DX_IMul || op == DX_UMul) && !c->inst->operands[0].mask) {
        lane->out[1] = ir_mul(c->b, x, y);
    } else {
        Value pair = call(c, op, lane);
        for (unsigned i = 0; i < 2; i++) lane->out[i] = ir_cast(c->b, OP_ZEXT, ir_extract(c->b, pair, i), TY_I32);
    }
}

/* f16tof32 is the one instruction whose source modifier applies to its result. */
static Value from_half(Converter *c, unsigned lane) {
    DxbcOperand source = c->inst->operands[1];
    source.modifier = 0;
    Value x = IR_DX(c->b, DX_LegacyF16ToF32, TY_VOID, dxbc_read(c, &source, lane, TY_I32));
    return dxbc_modify(c, x, c->inst->operands[1].modifier);
}

static Value compute_one_result(Converter *c, const Lane *lane) {
    Builder *b = c->b;
    const Value *in = lane->in;
    unsigned parameter = c->inst->info->parameter;
    switch (c->inst->info->action) {
    case DO_SELECT: return ir_select(b, in[0], in[1], in[2]);
    case DO_BINARY: return ir_binary(b, parameter, in[0], in[1]);
    case DO_SHIFT: return ir_binary(b, parameter, in[0], ir_and(b, in[1], ir_i32(c->m, 31)));
    case DO_LOGIC: return logic(c, parameter, lane);
    case DO_NEGATE: return ir_negate(b, in[0]);
    case DO_RECIPROCAL: return ir_fdiv(b, ir_float(c->m, lane->type, 1), in[0]);
    case DO_COMPARE: return compare(c, parameter, in[0], in[1]);
    case DO_CAST: return ir_cast(b, parameter, in[0], lane->type == TY_F16 ? TY_F32 : lane->type);
    case DO_TO_INTEGER: return to_integer(c, parameter, in[0]);
    case DO_DX: return call(c, parameter, lane);
    default: return in[0];
    }
}

static void compute(Converter *c, Lane *lane) {
    const Value *in = lane->in;
    switch (c->inst->info->action) {
    case DO_SWAP:
        lane->out[0] = ir_select(c->b, in[0], in[2], in[1]);
        lane->out[1] = ir_select(c->b, in[0], in[1], in[2]);
        break;
    case DO_SINCOS:
        if (c->inst->operands[0].mask) lane->out[0] = ir_dx1(c->b, DX_Sin, in[0]);
        if (c->inst->operands[1].mask) lane->out[1] = ir_dx1(c->b, DX_Cos, in[0]);
        break;
    case DO_TWO_RESULTS: two_results(c, c->inst->info->parameter, lane); break;
    default: lane->out[0] = compute_one_result(c, lane);
    }
}

/* Bits are moved in the type that their destinations keep. */
static TypeId moved_type(const Converter *c, unsigned lane) {
    TypeId type = TY_NONE;
    for (const DxbcOperand *to = c->inst->operands; to < c->inst->operands + c->inst->destination_count; to++) {
        if (!(to->mask >> lane & 1)) continue;
        TypeId kept = dxbc_stored_type(c, to, lane);
        type = !type || type == kept ? kept : TY_I32;
    }
    return type ? type : TY_I32;
}

static bool is_bool(const Converter *c, const DxbcOperand *source, unsigned lane) {
    return !source->modifier && dxbc_stored_type(c, source, source->swizzle[lane]) == TY_I1;
}

/* Logic on bools stays on bools, and `and` with one bool selects. */
static void choose_logic_types(const Converter *c, unsigned lane, TypeId *types) {
    const DxbcInst *inst = c->inst;
    const DxbcOperand *x = &inst->operands[1], *y = &inst->operands[inst->operand_count - 1];
    bool x_is_bool = is_bool(c, x, lane), y_is_bool = is_bool(c, y, lane);
    bool selects = inst->opcode == DXBC_AND && x_is_bool != y_is_bool && !x->modifier && !y->modifier;
    TypeId other = selects ? moved_type(c, lane) : TY_I32;
    types[0] = x_is_bool && (y_is_bool || selects) ? TY_I1 : other;
    types[1] = y_is_bool && (x_is_bool || selects) ? TY_I1 : other;
}

static void check_double_masks(const Converter *c) {
    unsigned mask = c->inst->operands[0].mask;
    if (c->inst->info->operands[0] == 'D' && (mask & 5) != (mask >> 1 & 5)) dxbc_fail(c, "writes half of a double");
}

void dxbc_convert_lanewise(Converter *c) {
    const DxbcInst *inst = c->inst;
    unsigned first = inst->destination_count, count = inst->operand_count - first;
    TypeId types[4] = {0}, result_type = dxbc_operand_type(c, 0);
    for (unsigned i = 0; i < count; i++) types[i] = dxbc_operand_type(c, first + i);
    check_double_masks(c);
    Results results;
    EACH_LANE(at, (inst->operands[0].mask | inst->operands[first - 1].mask) & (result_type == TY_F64 ? 5 : 15)) {
        c->b->precise = c->is_strict || (dxbc_precise_lanes(inst) >> at & 1);
        Lane lane = {.type = result_type ? result_type : moved_type(c, at)};
        if (inst->info->action == DO_FROM_HALF) {
            results.lanes[0][at] = from_half(c, at);
            continue;
        }
        if (inst->info->action == DO_LOGIC) choose_logic_types(c, at, types);
        for (unsigned i = 0; i < count; i++) {
            unsigned source_lane = dxbc_feeding_lane(inst, first + i, at);
            lane.in[i] = dxbc_read(c, &inst->operands[first + i], source_lane, types[i] ? types[i] : lane.type);
        }
        compute(c, &lane);
        if (c->b->precise && !c->is_strict && lane.out[0]) ir_mark_precise(c->b, lane.out[0]);
        results.lanes[0][at] = lane.out[0];
        results.lanes[1][at] = lane.out[1];
    }
    c->b->precise = c->is_strict || dxbc_precise_lanes(inst);
    dxbc_write(c, &results);
}

void dxbc_convert_dot(Converter *c) {
    DxOp op = c->inst->info->parameter;
    unsigned count = dx_operand_count(op) / 2;
    Value operands[8];
    dxbc_read_lanes(c, 1, count, operands);
    dxbc_read_lanes(c, 2, count, operands + count);
    dxbc_write_everywhere(c, ir_dx(c->b, op, type_of(c, operands[0]), operands, 2 * count));
}

/* Reads of Input variables, and the interpolation functions. An element is declared when it is first read. */
#include "lower/memory.h"
#include "lower/scalar.h"
#include "spirv/stages.h"

typedef struct Interpolant {
    DxOp op;
    Value operands[2];
} Interpolant;

static Value evaluate(Translator *t, const Interpolant *at, Cell cell) {
    Value operands[5] = {ir_i32(t->m, cell.slot.id), 0, 0, at->operands[0], at->operands[1]};
    operands[1] = ir_i32(t->m, cell.row);
    operands[2] = ir_i8(t->m, cell.column);
    return ir_dx(t->b, at->op, cell.slot.type, operands, dx_operand_count(at->op));
}

static bool is_interpolated(const Translator *t, Cell cell) {
    return t->l->entry->signatures[SIG_INPUT].items[cell.slot.id].interpolation != INTERP_CONSTANT;
}

/* DXIL takes the vertex as a literal. */
static Value read_raw_vertex(Translator *t, Cell cell, Value vertex) {
    spirv_expect(t, !is_interpolated(t, cell), "reads a location that another variable interpolates");
    Value corners[3];
    for (uint32_t i = 0; i < COUNT(corners); i++)
        corners[i] = evaluate(t, &(Interpolant){DX_AttributeAtVertex, {ir_i8(t->m, i)}}, cell);
    return select_among(t->l, vertex, corners, COUNT(corners));
}

static Value read_word(Translator *t, const StageVariable *variable, Leaf *leaf, uint32_t word, Value vertex) {
    Cell cell = spirv_cell(t, leaf, word);
    if (!cell.slot.columns)
        return ir_zero(t->m, leaf->builtin ? leaf->type->scalar : data_scalar(leaf->varying.type)->scalar);
    if (variable->raw_vertices) return read_raw_vertex(t, cell, vertex);
    if (t->interpolant && is_interpolated(t, cell)) return evaluate(t, t->interpolant, cell);
    return lower_read(t->l, cell.slot, cell.row, cell.column, vertex);
}

static Value read_scalar(Translator *t, StageVariable *variable, uint32_t scalar, Value vertex) {
    Leaf *leaf = &variable->leaves.items[variable->leaf_of[scalar]];
    uint32_t index = scalar - leaf->first_scalar;
    Value builtin = leaf->builtin ? spirv_builtin_input(t, leaf->builtin, index) : 0;
    if (builtin) return builtin;
    if (type_bits(leaf->type->scalar) < 64) return read_word(t, variable, leaf, index, vertex);
    Value halves[2];
    for (uint32_t i = 0; i < 2; i++) halves[i] = read_word(t, variable, leaf, 2 * index + i, vertex);
    Val pair = {data_vector(COMP_U32, 2), halves, NULL};
    return lower_maths(t->l, MATHS_BITCAST, data_scalar(leaf->type->component), &pair, 1).at[0];
}

/* Each location is an element of its own, so an index that is not constant chooses among all that it might name. */
static Value read_along(Translator *t, StageVariable *variable, const DataType *type, const Value *path,
                        uint32_t scalar, Value vertex) {
    for (; type->kind != DATA_SCALAR && ir_is_const(t->m, *path); path++) {
        uint32_t index = (uint32_t)ir_bits(t->m, *path);
        scalar += data_first_scalar(type, index);
        type = data_part(type, index);
    }
    if (type->kind == DATA_SCALAR) return read_scalar(t, variable, scalar, vertex);
    spirv_spend_many(t, type->count);
    Value *candidates = NEW_UNINITIALISED(t->arena, Value, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        candidates[i] = read_along(t, variable, type->element, path + 1, scalar + data_first_scalar(type, i), vertex);
    return select_among(t->l, *path, candidates, type->count);
}

/* GLSL gives these arrays 32 elements, and DXIL refuses a literal index past the real number. */
Value spirv_read_varying(Translator *t, StageVariable *variable, const Place *place, uint32_t vertices) {
    Value vertex = spirv_vertex_of(variable, place);
    if (vertex && !variable->raw_vertices) vertex = int_dx(t->b, DX_UMin, vertex, vertices - 1);
    return read_along(t, variable, variable->type, variable->arrayed ? place->path + 1 : place->path, 0, vertex);
}

static Value load_input(Lower *l, const Place *place) {
    StageVariable *variable = place->root->user;
    (void)l;
    return spirv_read_varying(variable->t, variable, place, variable->t->input_vertices);
}

Place spirv_input_place(Translator *t, StageVariable *variable) {
    static const RootAccess access = {.load = load_input};
    return place_custom(t->l, variable->whole, &access, variable);
}

/* Direct3D 12 takes sixteenths of a pixel, from -8 to 7. */
static Value snapped_offset(Builder *b, Value offset) {
    Value sixteenths = ir_dx1(b, DX_Round_ni, float_op(b, OP_FMUL, offset, 16));
    return int_dx(b, DX_IMin, int_dx(b, DX_IMax, ir_cast(b, OP_FPTOSI, sixteenths, TY_I32), -8), 7);
}

void spirv_op_interpolate(Translator *t) {
    spirv_expect_stage(t, STAGE_BIT(STAGE_PIXEL));
    const Item *input = spirv_operand(t, 0, ITEM_PLACE);
    spirv_expect_types(t, input->type->storage == SpvStorageClassInput &&
                              spirv_same_type(input->type->element, t->in.type));
    Interpolant at = {t->in.detail, {0}};
    if (at.op == DX_EvalSampleIndex) at.operands[0] = spirv_scalar(t, 1);
    for (uint32_t i = 0; i < 2 && at.op == DX_EvalSnapped; i++)
        at.operands[i] = snapped_offset(t->b, t->in.args[1].at[i]);
    t->interpolant = &at;
    spirv_give(t, place_load(t->l, input->place));
    t->interpolant = NULL;
}

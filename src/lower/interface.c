#include "lower/interface.h"

#include "lower/binding.h"
#include "lower/rows.h"
#include "lower/scalar.h"

enum { MAX_ELEMENTS = 4 * SIG_MAX_ROWS + SEM_INVALID };

static bool has_location_bit(uint64_t mask, uint32_t location) { return location < 64 && mask >> location & 1; }

static Interpolation interpolation_of(const Lower *l, const Varying *varying) {
    Stage stage = l->entry->stage;
    bool is_attribute = varying->kind == (stage == STAGE_VERTEX ? SIG_INPUT : SIG_PATCH) && stage != STAGE_MESH;
    if (is_attribute || (stage == STAGE_PIXEL && varying->kind == SIG_OUTPUT)) return INTERP_UNDEFINED;
    if (varying->kind == SIG_PATCH || !component_is_float(varying->type)) return INTERP_CONSTANT;
    if (varying->semantic != SEM_POSITION) return varying->interpolation ? varying->interpolation : INTERP_LINEAR;
    switch (varying->interpolation) {
    case INTERP_LINEAR_CENTROID:
    case INTERP_NOPERSPECTIVE_CENTROID: return INTERP_NOPERSPECTIVE_CENTROID;
    case INTERP_LINEAR_SAMPLE:
    case INTERP_NOPERSPECTIVE_SAMPLE: return INTERP_NOPERSPECTIVE_SAMPLE;
    default: return INTERP_NOPERSPECTIVE;
    }
}

static SigElement element_for(const Lower *l, const Varying *varying) {
    Semantic semantic = varying->semantic;
    if (semantic == SEM_ARBITRARY && l->entry->stage == STAGE_PIXEL && varying->kind == SIG_OUTPUT)
        semantic = SEM_TARGET;
    const char *name = l->options->semantic;
    return (SigElement){
        .name = semantic != SEM_ARBITRARY ? semantic_name(semantic)
                : name                    ? str_from(name)
                                          : STR("LOC"),
        .index = varying->index,
        .rows = MAX(varying->rows, 1),
        .start_row = SIG_UNPLACED,
        .start_col = SIG_UNPLACED,
        .cols = MAX(varying->columns, 1),
        .semantic = (uint8_t)semantic,
        .type = (uint8_t)(varying->type == COMP_I1 && semantic != SEM_CULL_PRIMITIVE ? COMP_U32 : varying->type),
        .interpolation = (uint8_t)interpolation_of(l, varying),
        .stream = varying->stream,
    };
}

/* How many of a location's columns the next stage may read. A domain shader must find all of a hull shader's. */
static uint8_t wanted_columns(Lower *l, const Varying *varying, const SigElement *element) {
    Stage stage = l->entry->stage;
    bool is_output = varying->kind == SIG_OUTPUT || (varying->kind == SIG_PATCH && stage == STAGE_MESH);
    if (!is_output || element->semantic != SEM_ARBITRARY || element->stream || stage == STAGE_HULL) return 4;
    if (l->options->flags & DXILC_TRIM_OUTPUTS && !has_location_bit(l->options->read_locations, element->index))
        return 0;
    if (!l->options->next_stage.size) return 4;
    const SigElement *input = next_stage_input(l, element);
    return input ? input->cols : 0;
}

static void check_form(Lower *l, const Varying *varying, const SigElement *element, const Signature *signature) {
    if (component_bits(element->type) == 64) lower_unsupported(l, "a 64-bit stage input or output");
    if (element->semantic == SEM_TARGET && element->index >= SIG_MAX_TARGETS)
        job_fail(l->job, JOB_UNSUPPORTED, l->b->span, "'%.*s' is at location %u, and Direct3D 12 has %d render targets",
                 STR_ARG(varying->name), element->index, SIG_MAX_TARGETS);
    if (signature->count == MAX_ELEMENTS)
        job_fail(l->job, JOB_UNSUPPORTED, l->b->span,
                 "'%.*s' does not fit in the %d rows that Direct3D 12 gives a stage", STR_ARG(varying->name),
                 SIG_MAX_ROWS);
}

static uint32_t find_or_add(Lower *l, const Varying *varying, const SigElement *wanted) {
    Signature *signature = &l->entry->signatures[varying->kind];
    for (uint32_t id = 0; id < signature->count; id++) {
        SigElement *old = &signature->items[id];
        if (old->semantic != wanted->semantic || old->index != wanted->index || old->stream != wanted->stream) continue;
        if (component_ir_type(old->type) != component_ir_type(wanted->type))
            lower_unsupported(l, "a location whose components differ in type");
        old->cols = MAX(old->cols, wanted->cols);
        return id;
    }
    check_form(l, varying, wanted, signature);
    VEC_PUSH(l->arena, signature, *wanted);
    VEC_PUSH(l->arena, &l->entry->source_names[varying->kind], varying->name);
    return signature->count - 1;
}

Slot lower_declare(Lower *l, Varying varying) {
    SigElement element = element_for(l, &varying);
    bool is_vertex_location = l->entry->stage == STAGE_VERTEX && varying.kind == SIG_INPUT && !varying.semantic;
    Slot slot = {
        .kind = (uint8_t)varying.kind,
        .type = data_scalar(varying.type)->scalar,
        .columns = wanted_columns(l, &varying, &element),
        .is_snorm10 = is_vertex_location && component_is_float(varying.type) &&
                      has_location_bit(l->options->snorm10_locations, varying.index),
    };
    element.cols = MIN(element.cols, slot.columns);
    if (slot.columns) slot.id = find_or_add(l, &varying, &element);
    return slot;
}

/* The format was fetched as unorm, so this recovers its bits and reads them as signed. */
static Value decode_snorm10(Builder *b, Value unorm, unsigned bits) {
    Value wide = ir_cast(b, OP_FPEXT, unorm, TY_F32);
    Value stored = ir_dx1(b, DX_Round_ne, float_op(b, OP_FMUL, wide, (double)low_bits(bits)));
    Value wrapped = float_op(b, OP_FSUB, stored, 1 << bits);
    Value number = ir_select(b, float_test(b, FCMP_OGE, stored, 1 << (bits - 1)), wrapped, stored);
    number = float_dx(b, DX_FMax, float_op(b, OP_FDIV, number, (double)low_bits(bits - 1)), -1);
    return ir_cast(b, OP_FPTRUNC, number, ir_type_of(b->m, unorm));
}

Value lower_read(Lower *l, Slot slot, uint32_t row, uint32_t column, Value vertex) {
    static const uint8_t ops[SIG_KIND_COUNT] = {DX_LoadInput, DX_LoadOutputControlPoint, DX_LoadPatchConstant};
    Value operands[4] = {ir_i32(l->m, slot.id), 0, 0, vertex};
    operands[1] = ir_i32(l->m, row);
    operands[2] = ir_i8(l->m, column);
    Value x =
        ir_dx(l->b, ops[slot.kind], slot.type == TY_I1 ? TY_I32 : slot.type, operands, 4 - (slot.kind == SIG_PATCH));
    if (slot.is_snorm10) return decode_snorm10(l->b, x, column == 3 ? 2 : 10);
    return slot.type == TY_I1 ? int_test(l->b, ICMP_NE, x, 0) : x;
}

void lower_write(Lower *l, Slot slot, uint32_t row, uint32_t column, Value vertex, Value scalar) {
    if (column >= slot.columns) return;
    bool is_mesh = l->entry->stage == STAGE_MESH;
    DxOp op = slot.kind == SIG_PATCH ? (is_mesh ? DX_StorePrimitiveOutput : DX_StorePatchConstant)
                                     : (is_mesh ? DX_StoreVertexOutput : DX_StoreOutput);
    if (slot.type == TY_I1) scalar = ir_cast(l->b, OP_ZEXT, scalar, TY_I32);
    Value operands[5] = {ir_i32(l->m, slot.id), 0, 0, scalar, vertex};
    operands[1] = ir_i32(l->m, row);
    operands[2] = ir_i8(l->m, column);
    ir_dx(l->b, op, ir_type_of(l->m, scalar), operands, 4 + is_mesh);
}

/* Viewport 0's bit of the host's mask decides, where there is a mask. */
static Value flip_if_asked(Lower *l, Value plain, Value flipped, unsigned bit) {
    if (lower_runtime_source(l, DXILC_RUNTIME_FLIP_MASK) != DXILC_FROM_CONSTANT) return flipped;
    Value mask = int_op(l->b, OP_AND, lower_runtime_value(l, DXILC_RUNTIME_FLIP_MASK, 0), 1 << bit);
    return ir_select(l->b, int_test(l->b, ICMP_NE, mask, 0), flipped, plain);
}

static void write_view_as_layer(Lower *l, Value vertex) {
    if (l->entry->stage == STAGE_MESH) lower_unsupported(l, "the view index as the layer of a mesh shader's vertex");
    Slot layer = lower_declare(l, (Varying){SIG_OUTPUT, SEM_RENDER_TARGET_ARRAY_INDEX, .type = COMP_U32});
    lower_write(l, layer, 0, 0, vertex, lower_system_input(l, INPUT_VIEW_INDEX, 0));
}

void lower_write_position(Lower *l, const Value xyzw[4], Value vertex, bool feeds_rasteriser) {
    Builder *b = l->b;
    uint32_t flags = feeds_rasteriser ? l->options->flags : 0;
    Value p[4] = {xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
    if (flags & DXILC_DEPTH_FROM_MINUS_W) p[2] = float_op(b, OP_FMUL, ir_fadd(b, p[2], p[3]), 0.5);
    if (flags & DXILC_FLIP_Y) p[1] = flip_if_asked(l, p[1], ir_negate(b, p[1]), 0);
    if (flags & DXILC_FLIP_Z) p[2] = flip_if_asked(l, p[2], ir_fsub(b, p[3], p[2]), 16);
    Slot slot = lower_declare(l, (Varying){SIG_OUTPUT, SEM_POSITION, .type = COMP_F32, .columns = 4});
    for (uint32_t i = 0; i < 4; i++) lower_write(l, slot, 0, i, vertex, p[i]);
    if (flags & DXILC_VIEW_INDEX_AS_LAYER) write_view_as_layer(l, vertex);
}

/* Clip distances fill two rows from the start, and cull distances end them, so neither's place depends on the other. */
Slot lower_declare_distance(Lower *l, Varying varying, uint32_t count, uint32_t index, uint32_t *column) {
    if (count > SIG_MAX_DISTANCES) lower_unsupported(l, "more than eight clip or cull distances");
    uint32_t first = varying.semantic == SEM_CLIP_DISTANCE ? 0 : SIG_MAX_DISTANCES - count;
    uint32_t row = (first + index) / 4, start = MAX(first, 4 * row), end = MIN(first + count, 4 * row + 4);
    *column = first + index - start;
    varying.index = row;
    varying.type = COMP_F32;
    varying.columns = (uint8_t)(end - start);
    return lower_declare(l, varying);
}

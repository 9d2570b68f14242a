/* A stage's inputs and outputs. Outputs are variables, stored when a vertex is emitted or the shader ends. A register
 * with a computed index is chosen by selects, since neighbouring registers need not make one DXIL element. */
#include "dxbc/converter.h"

/* How to read an element: the operation, and its operands after the id, row and column. */
typedef struct {
    DxOp op;
    SigKind kind;
    Value extra[2];
} Access;

static Slot slot_at(const Converter *c, SigKind kind, unsigned stream, uint64_t row, unsigned component) {
    const StageFile *file = &c->files[kind];
    return file->slots && row < STAGE_REGISTERS ? file->slots[stream][row][component] : (Slot){0};
}

static const SigElement *element_at(const Converter *c, SigKind kind, Slot slot) {
    return &c->entry->signatures[kind].items[slot.element - 1];
}

/* Streams share the output registers, and may disagree on their types. */
static TypeId register_type(const Converter *c, SigKind kind, uint64_t row, unsigned component) {
    TypeId type = TY_NONE;
    for (unsigned stream = 0; stream < c->files[kind].stream_count && type != TY_I32; stream++) {
        Slot slot = slot_at(c, kind, stream, row, component);
        if (slot.element) type = component_is_float(element_at(c, kind, slot)->type) ? TY_F32 : TY_I32;
    }
    return type;
}

/* STAGE_REGISTERS for a register that is no output. */
static unsigned special_output_row(const DxbcOperand *operand) {
    switch (operand->file) {
    case REG_DEPTH:
    case REG_DEPTH_GREATER_EQUAL:
    case REG_DEPTH_LESS_EQUAL: return ROW_DEPTH;
    case REG_OUTPUT_COVERAGE: return ROW_COVERAGE;
    case REG_STENCIL_REF: return ROW_STENCIL_REF;
    default: return STAGE_REGISTERS;
    }
}

static TypeId input_type(const Converter *c, const DxbcOperand *operand, unsigned component) {
    unsigned last = operand->index_count - 1;
    Slot slot = slot_at(c, SIG_INPUT, 0, operand->index[last], component);
    if (slot.element && !operand->relative[last] && element_at(c, SIG_INPUT, slot)->semantic == SEM_IS_FRONT_FACE)
        return TY_I1;
    return register_type(c, SIG_INPUT, operand->index[last], component);
}

TypeId dxbc_stage_register_type(const Converter *c, const DxbcOperand *operand, unsigned component) {
    switch (operand->file) {
    case REG_INPUT:
    case REG_INPUT_CONTROL_POINT: return input_type(c, operand, component);
    case REG_OUTPUT: return register_type(c, c->output_kind, operand->index[0], component);
    case REG_OUTPUT_CONTROL_POINT: return register_type(c, SIG_OUTPUT, operand->index[1], component);
    case REG_PATCH_CONSTANT: return register_type(c, SIG_PATCH, operand->index[0], component);
    case REG_DOMAIN_POINT: return TY_F32;
    default: return special_output_row(operand) == ROW_DEPTH ? TY_F32 : TY_I32;
    }
}

/* 0 where the signature has nothing. */
static Var output_variable(Converter *c, uint64_t row, unsigned component) {
    TypeId type = register_type(c, c->output_kind, row, component);
    if (!type) return 0;
    if (!c->outputs[row][component]) c->outputs[row][component] = ir_new_var(c->b, type);
    return c->outputs[row][component];
}

static Value load_element(Converter *c, const Access *access, Slot slot) {
    const SigElement *element = element_at(c, access->kind, slot);
    if (element->semantic == SEM_SAMPLE_INDEX) return ir_dx0(c->b, DX_SampleIndex, TY_I32);
    Value operands[5] = {ir_i32(c->m, slot.element - 1u)};
    operands[1] = ir_i32(c->m, slot.row);
    operands[2] = ir_i8(c->m, slot.col);
    DxOp op = access->op;
    bool evaluates = op >= DX_EvalSnapped && op <= DX_EvalCentroid;
    if (evaluates && element->semantic == SEM_POSITION) dxbc_fail(c, "cannot evaluate SV_Position");
    if (evaluates && element->interpolation == INTERP_CONSTANT)
        op = DX_LoadInput;
    else
        memcpy(&operands[3], access->extra, sizeof access->extra);
    Value value = ir_dx(c->b, op, component_ir_type(element->type), operands, dx_operand_count(op));
    if (element->type == COMP_I16) return ir_cast(c->b, OP_SEXT, value, TY_I32);
    if (element->type == COMP_U16) return ir_cast(c->b, OP_ZEXT, value, TY_I32);
    return element->semantic == SEM_IS_FRONT_FACE ? dxbc_reinterpret(c, value, TY_I1) : value;
}

/* What the signature lacks is undefined, and so zero. */
static Value load_row(Converter *c, const Access *access, uint64_t row, unsigned component) {
    Slot slot = slot_at(c, access->kind, 0, row, component);
    dxbc_count_step(c);
    if (!slot.element) return ir_i32(c->m, 0);
    if (access->kind == c->output_kind) return ir_read(c->b, output_variable(c, row, component));
    return load_element(c, access, slot);
}

static uint32_t indexable_rows(const Converter *c, SigKind kind) {
    return c->files[kind].indexed_rows ? c->files[kind].indexed_rows : UINT32_MAX;
}

static Value load_register(Converter *c, const Access *access, const DxbcOperand *source, unsigned component) {
    Value index = dxbc_index(c, source, source->index_count - 1), chosen = 0;
    if (ir_is_const(c->m, index)) return load_row(c, access, ir_bits(c->m, index), component);
    for (uint32_t row = 0; row < SIG_MAX_ROWS; row++) {
        TypeId type = register_type(c, access->kind, row, component);
        if (!(indexable_rows(c, access->kind) >> row & 1) || !type) continue;
        Value value =
            dxbc_reinterpret(c, load_row(c, access, row, component), chosen ? ir_type_of(c->m, chosen) : type);
        chosen = chosen ? ir_select(c->b, ir_compare(c->b, ICMP_EQ, index, ir_i32(c->m, row)), value, chosen) : value;
    }
    return chosen ? chosen : ir_i32(c->m, 0);
}

static uint32_t vertex_count(const Converter *c, SigKind kind) {
    const Entry *entry = c->entry;
    if (c->program->stage == STAGE_GEOMETRY) return primitive_vertex_count(entry->geometry.input_primitive);
    return kind == SIG_INPUT ? entry->tessellation.input_control_points : entry->tessellation.output_control_points;
}

static Value control_point_id(Converter *c) {
    Value id = ir_dx0(c->b, DX_OutputControlPointID, TY_I32);
    ir_assume_range(c->b, id, 0, MAX(vertex_count(c, SIG_OUTPUT), 1) - 1);
    return id;
}

/* DXBC leaves a vertex past the last undefined. DXIL refuses a constant one, and any index may yet fold to that. */
static Value load_from_vertex(Converter *c, Access access, const DxbcOperand *source, unsigned component) {
    bool has_vertices = c->program->stage != STAGE_VERTEX && c->program->stage != STAGE_PIXEL;
    if (source->index_count != 1 + has_vertices) dxbc_fail(c, "has an input with the wrong number of indices");
    if (has_vertices) {
        uint32_t count = vertex_count(c, access.kind);
        if (!count) dxbc_fail(c, "reads a control point of a patch that has none");
        Value vertex = dxbc_index(c, source, 0);
        access.extra[0] = ir_dx2(c->b, DX_UMin, vertex, ir_i32(c->m, count - 1));
    }
    return load_register(c, &access, source, component);
}

static Value load_thread_id(Converter *c, DxOp op, unsigned component) {
    return component < 3 ? IR_DX(c->b, op, TY_I32, ir_i32(c->m, component)) : ir_i32(c->m, 0);
}

static Value load_domain_point(Converter *c, unsigned component) {
    unsigned count = c->entry->tessellation.domain == DOMAIN_TRIANGLE ? 3 : 2;
    return component < count ? IR_DX(c->b, DX_DomainLocation, TY_F32, ir_i8(c->m, component)) : ir_f32(c->m, 0);
}

static Value load_cycle_counter(Converter *c, unsigned component) {
    if (component >= 2) return ir_i32(c->m, 0);
    if (!c->cycle_counter) c->cycle_counter = ir_dx0(c->b, DX_CycleCounterLegacy, TY_VOID);
    return ir_extract(c->b, c->cycle_counter, component);
}

static void require_phase(const Converter *c, SigKind output_kind) {
    if (c->program->stage == STAGE_HULL && c->output_kind != output_kind)
        dxbc_fail(c, "reads a register that this phase does not have");
}

Value dxbc_read_stage_register(Converter *c, const DxbcOperand *source, unsigned component) {
    switch (source->file) {
    case REG_INPUT:
    case REG_INPUT_CONTROL_POINT: return load_from_vertex(c, (Access){DX_LoadInput, SIG_INPUT, {0}}, source, component);
    case REG_OUTPUT_CONTROL_POINT:
        require_phase(c, SIG_PATCH);
        return load_from_vertex(c, (Access){DX_LoadOutputControlPoint, SIG_OUTPUT, {0}}, source, component);
    case REG_PATCH_CONSTANT:
        require_phase(c, SIG_PATCH);
        return load_register(c, &(Access){DX_LoadPatchConstant, SIG_PATCH, {0}}, source, component);
    case REG_CONTROL_POINT_ID: require_phase(c, SIG_OUTPUT); return control_point_id(c);
    case REG_FORK_INSTANCE:
    case REG_JOIN_INSTANCE: return ir_i32(c->m, c->phase_instance);
    case REG_DOMAIN_POINT: return load_domain_point(c, component);
    case REG_PRIMITIVE_ID: return ir_dx0(c->b, DX_PrimitiveID, TY_I32);
    case REG_GS_INSTANCE: return ir_dx0(c->b, DX_GSInstanceID, TY_I32);
    case REG_INPUT_COVERAGE: return ir_dx0(c->b, DX_Coverage, TY_I32);
    case REG_INNER_COVERAGE: return ir_dx0(c->b, DX_InnerCoverage, TY_I32);
    case REG_THREAD_ID: return load_thread_id(c, DX_ThreadId, component);
    case REG_GROUP_ID: return load_thread_id(c, DX_GroupId, component);
    case REG_THREAD_IN_GROUP: return load_thread_id(c, DX_ThreadIdInGroup, component);
    case REG_FLAT_THREAD_IN_GROUP: return ir_dx0(c->b, DX_FlattenedThreadIdInGroup, TY_I32);
    case REG_CYCLE_COUNTER: return load_cycle_counter(c, component);
    default: dxbc_fail(c, "has a source that cannot be read");
    }
}

/* `condition` is 0 for always. */
static void write_row(Converter *c, uint64_t row, unsigned component, Value value, Value condition) {
    Var var = output_variable(c, row, component);
    dxbc_count_step(c);
    if (!var) return;
    value = dxbc_reinterpret(c, value, register_type(c, c->output_kind, row, component));
    ir_write(c->b, var, condition ? ir_select(c->b, condition, value, ir_read(c->b, var)) : value);
}

void dxbc_write_output(Converter *c, const DxbcOperand *destination, Value index, unsigned component, Value value) {
    if (destination->file != REG_OUTPUT) {
        if (special_output_row(destination) == STAGE_REGISTERS)
            dxbc_fail(c, "has a destination that cannot be written");
        write_row(c, special_output_row(destination), component, value, 0);
    } else if (!ir_is_const(c->m, index)) {
        for (uint32_t row = 0; row < SIG_MAX_ROWS; row++)
            if (indexable_rows(c, c->output_kind) >> row & 1)
                write_row(c, row, component, value, ir_compare(c->b, ICMP_EQ, index, ir_i32(c->m, row)));
    } else if (ir_bits(c->m, index) < SIG_MAX_ROWS) {
        write_row(c, ir_bits(c->m, index), component, value, 0);
    }
}

static void store_element(Converter *c, Slot slot, Value value) {
    TypeId type = component_ir_type(element_at(c, c->output_kind, slot)->type);
    dxbc_count_step(c);
    value = dxbc_reinterpret(c, value, type == TY_I16 ? TY_I32 : type);
    if (type == TY_I16) value = ir_cast(c->b, OP_TRUNC, value, TY_I16);
    Value id = ir_i32(c->m, slot.element - 1u), row = ir_i32(c->m, slot.row), col = ir_i8(c->m, slot.col);
    IR_DX(c->b, c->output_kind == SIG_PATCH ? DX_StorePatchConstant : DX_StoreOutput, type, id, row, col, value);
}

/* DXIL wants every component of a system value written. */
void dxbc_store_outputs(Converter *c, unsigned stream) {
    const StageFile *file = &c->files[c->output_kind];
    c->b->precise = false;
    for (unsigned row = 0; row < STAGE_REGISTERS; row++) {
        for (unsigned component = 0; component < 4; component++) {
            Slot slot = file->slots[stream][row][component];
            if (!slot.element) continue;
            Semantic semantic = element_at(c, c->output_kind, slot)->semantic;
            if ((file->declared[row] >> component & 1) || (semantic != SEM_ARBITRARY && semantic != SEM_TARGET))
                store_element(c, slot, ir_read(c->b, output_variable(c, row, component)));
        }
    }
}

void dxbc_pass_control_point_through(Converter *c) {
    Access access = {DX_LoadInput, SIG_INPUT, {ir_dx0(c->b, DX_OutputControlPointID, TY_I32)}};
    for (unsigned row = 0; row < SIG_MAX_ROWS; row++) {
        for (unsigned component = 0; component < 4; component++) {
            if (!slot_at(c, SIG_OUTPUT, 0, row, component).element) continue;
            c->files[SIG_OUTPUT].declared[row] |= 1u << component;
            write_row(c, row, component, load_row(c, &access, row, component), 0);
        }
    }
}

void dxbc_convert_evaluate(Converter *c) {
    const DxbcOperand *input = &c->inst->operands[1];
    if (input->file != REG_INPUT || c->program->stage != STAGE_PIXEL) dxbc_fail(c, "needs a pixel shader's input");
    Access access = {c->inst->info->parameter, SIG_INPUT, {0}};
    if (c->inst->operand_count > 2) dxbc_read_lanes(c, 2, count_ones(dxbc_lanes(c, 2)), access.extra);
    Results results;
    EACH_LANE(lane, c->inst->operands[0].mask) {
        results.lanes[0][lane] =
            dxbc_modify(c, load_register(c, &access, input, input->swizzle[lane]), input->modifier);
    }
    dxbc_write(c, &results);
}

void dxbc_convert_emit(Converter *c) {
    if (c->program->stage != STAGE_GEOMETRY) dxbc_fail(c, "is only for geometry shaders");
    unsigned stream = dxbc_stream(c);
    if (!(c->entry->geometry.stream_mask >> stream & 1)) dxbc_fail(c, "uses a stream that is not declared");
    if (c->inst->info->parameter != DX_CutStream) dxbc_store_outputs(c, stream);
    IR_DX(c->b, c->inst->info->parameter, TY_VOID, ir_i8(c->m, stream));
}

/* Reads sources and writes destinations. */
#include "base/buffer.h"
#include "dxbc/converter.h"

Value dxbc_reinterpret(Converter *c, Value value, TypeId type) {
    TypeId from = ir_type_of(c->m, value);
    if (from == type) return value;
    if (from == TY_I1) value = ir_cast(c->b, OP_SEXT, value, TY_I32);
    if (from == TY_F16) value = ir_cast(c->b, OP_FPEXT, value, TY_F32);
    value = ir_bitcast(c->b, value, type_is_float(type) ? TY_F32 : TY_I32);
    if (type == TY_I1) return ir_compare(c->b, ICMP_NE, value, ir_i32(c->m, 0));
    return type == TY_F16 ? ir_cast(c->b, OP_FPTRUNC, value, TY_F16) : value;
}

Value dxbc_modify(Converter *c, Value value, unsigned modifier) {
    if (modifier & MODIFIER_ABSOLUTE) {
        bool is_float = type_is_float(ir_type_of(c->m, value));
        value = is_float ? ir_dx1(c->b, DX_FAbs, value) : ir_dx2(c->b, DX_IMax, value, ir_negate(c->b, value));
    }
    return modifier & MODIFIER_NEGATE ? ir_negate(c->b, value) : value;
}

static Value offset_index(Converter *c, const DxbcOperand *operand, unsigned position, uint32_t offset) {
    Value literal = ir_i32(c->m, operand->index[position] + offset);
    if (!operand->relative[position]) return literal;
    return ir_add(c->b, dxbc_read(c, operand->relative[position], 0, TY_I32), literal);
}

Value dxbc_index(Converter *c, const DxbcOperand *operand, unsigned position) {
    return offset_index(c, operand, position, 0);
}

/* Shader model 5.1 names a range, then a register of it that is counted from the start of the space. */
static Value handle_of(Converter *c, const DxbcOperand *operand, const Resource *resource) {
    bool names_range = operand->index_count > (operand->file == REG_CONSTANT_BUFFER ? 2 : 1);
    if (!names_range || resource->count == 1) return shader_handle(c->shader, c->b, resource, 0, false);
    if (!operand->relative[1] && operand->index[1] - resource->first_register >= resource->count)
        dxbc_fail(c, "names a register outside its declared range");
    Value index = offset_index(c, operand, 1, 0u - resource->first_register);
    return shader_handle(c->shader, c->b, resource, index, operand->non_uniform);
}

Value dxbc_handle(Converter *c, const DxbcOperand *operand) { return handle_of(c, operand, dxbc_resource(c, operand)); }

/* The declared size does not bound what DXBC reads, but it does bound a literal row in DXIL. Of the rows past any
 * buffer, which read as zero, the validator takes only the negative ones. */
static uint32_t make_room_for_row(Resource *buffer, uint32_t row) {
    if (row >= DXBC_MAX_BUFFER_ROWS) return UINT32_MAX;
    buffer->shape.size = 16 * row + 16;
    return row;
}

void dxbc_settle_rows(Shader *shader) { shader_settle_literal_rows(shader, make_room_for_row); }

static Value load_constant(Converter *c, const DxbcOperand *source, unsigned member, TypeId type) {
    Resource *buffer = dxbc_resource(c, source);
    Value row = dxbc_index(c, source, source->index_count - 1);
    if (ir_is_const(c->m, row) && ir_bits(c->m, row) >= DXBC_MAX_BUFFER_ROWS) return ir_zero(c->m, type);
    Value handle = handle_of(c, source, buffer);
    return ir_extract(c->b, IR_DX(c->b, DX_CBufferLoadLegacy, type, handle, row), member);
}

/* A zero follows the last row, for reads that are out of range. */
static Value immediate_column(Converter *c, const RegisterArray *array, unsigned column, TypeId type) {
    Value *elements = NEW_UNINITIALISED(c->arena, Value, array->length + 1);
    for (uint32_t row = 0; row <= array->length; row++)
        elements[row] = ir_const(c->m, type, row < array->length ? array->words[4 * row + column] : 0);
    TypeId table = type_array(&c->m->types, type, array->length + 1);
    static const char names[4][6] = {"icb.x", "icb.y", "icb.z", "icb.w"};
    Global *global = ir_add_global(c->m, str_from(names[column]), table, SPACE_PRIVATE);
    global->initialiser = ir_aggregate(c->m, table, elements, array->length + 1);
    global->constant = global->symbol.unnamed_address = true;
    global->symbol.linkage = LINKAGE_INTERNAL;
    return global->symbol.value;
}

static Value make_storage(Converter *c, const RegisterArray *array, unsigned column) {
    TypeId element = c->cell_types[array->first_cell + column];
    if (array->file == REG_IMMEDIATE_BUFFER) return immediate_column(c, array, column, element);
    TypeId type = type_array(&c->m->types, element, array->length);
    if (array->file == REG_INDEXABLE_TEMP) return ir_alloca(c->b, type);
    Buffer name = {.arena = c->arena};
    buffer_text(&name, "shared.");
    buffer_decimal(&name, (uint64_t)(array - c->arrays.items));
    Global *global = ir_add_global(c->m, buffer_to_str(&name), type, SPACE_GROUPSHARED);
    global->symbol.alignment = (uint8_t)encode_alignment(4);
    return global->symbol.value;
}

Value dxbc_array_element(Converter *c, RegisterArray *array, unsigned column, Value index) {
    if (!array->storage[column]) array->storage[column] = make_storage(c, array, column);
    return ir_element(c->b, array->storage[column], index);
}

static Value array_row(Converter *c, const DxbcOperand *operand) {
    const RegisterArray *array = dxbc_array(c, operand);
    Value row = dxbc_index(c, operand, operand->index_count - 1);
    if (array->file == REG_IMMEDIATE_BUFFER) return ir_dx2(c->b, DX_UMin, row, ir_i32(c->m, array->length));
    return c->clamps_arrays ? ir_dx2(c->b, DX_UMin, row, ir_i32(c->m, array->length - 1)) : row;
}

static Var variable(Converter *c, const DxbcOperand *operand, unsigned component) {
    Cell cell = dxbc_cell(c, operand, component);
    if (!cell) job_fail(c->job, JOB_INTERNAL_FAULT, c->inst->span, "type inference missed an operand");
    if (!c->vars[cell]) c->vars[cell] = ir_new_var(c->b, c->cell_types[cell]);
    return c->vars[cell];
}

/* `word_type` is for sources that can give either TY_F32 or TY_I32. */
static Value read_component(Converter *c, const DxbcOperand *source, unsigned component, TypeId word_type) {
    switch (source->file) {
    case REG_TEMP: return ir_read(c->b, variable(c, source, component));
    case REG_LITERAL:
    case REG_LITERAL_64: return ir_const(c->m, word_type, source->index[component]);
    case REG_CONSTANT_BUFFER: return load_constant(c, source, component, word_type);
    case REG_INDEXABLE_TEMP:
    case REG_IMMEDIATE_BUFFER: {
        Value row = array_row(c, source);
        return ir_load(c->b, dxbc_array_element(c, dxbc_array(c, source), component, row));
    }
    default: return dxbc_read_stage_register(c, source, component);
    }
}

/* The double that a word is this half of, or 0. */
static Value split_from(const Converter *c, Value word, unsigned half) {
    const Inst *extract = ir_inst(c->m, word);
    if (extract->op != OP_EXTRACTVALUE || extract->aux != half) return 0;
    const Inst *split = ir_inst(c->m, extract->arg[0]);
    return dx_is(split, DX_SplitDouble) ? split->arg[1] : 0;
}

static Value read_double(Converter *c, const DxbcOperand *source, unsigned lane) {
    unsigned first = source->swizzle[lane], second = source->swizzle[lane + 1];
    if (source->file == REG_CONSTANT_BUFFER && first % 2 == 0 && second == first + 1)
        return load_constant(c, source, first / 2, TY_F64);
    Value low = dxbc_reinterpret(c, read_component(c, source, first, TY_I32), TY_I32);
    Value high = dxbc_reinterpret(c, read_component(c, source, second, TY_I32), TY_I32);
    if (ir_is_const(c->m, low) && ir_is_const(c->m, high))
        return ir_const(c->m, TY_F64, ir_bits(c->m, high) << 32 | ir_bits(c->m, low));
    Value whole = split_from(c, low, 0);
    return whole && whole == split_from(c, high, 1) ? whole : IR_DX(c->b, DX_MakeDouble, TY_F64, low, high);
}

Value dxbc_read(Converter *c, const DxbcOperand *source, unsigned lane, TypeId type) {
    if (type == TY_F64) return dxbc_modify(c, read_double(c, source, lane), source->modifier);
    Value value = read_component(c, source, source->swizzle[lane], type_is_float(type) ? TY_F32 : TY_I32);
    value = dxbc_reinterpret(c, value, type);
    return source->modifier && type != TY_I1 ? dxbc_modify(c, value, source->modifier) : value;
}

void dxbc_read_lanes(Converter *c, unsigned position, unsigned count, Value *values) {
    TypeId type = dxbc_operand_type(c, position);
    for (unsigned lane = 0; lane < count; lane++) values[lane] = dxbc_read(c, &c->inst->operands[position], lane, type);
}

Value dxbc_read_scalar(Converter *c, unsigned position) {
    return dxbc_read(c, &c->inst->operands[position], 0, dxbc_operand_type(c, position));
}

static void write_component(Converter *c, const DxbcOperand *destination, Value row, unsigned component, Value value) {
    if (destination->file != REG_TEMP && destination->file != REG_INDEXABLE_TEMP) {
        dxbc_write_output(c, destination, row, component, value);
        return;
    }
    value = dxbc_reinterpret(c, value, dxbc_stored_type(c, destination, component));
    if (destination->file == REG_TEMP)
        ir_write(c->b, variable(c, destination, component), value);
    else
        ir_store(c->b, dxbc_array_element(c, dxbc_array(c, destination), component, row), value);
}

static void write_double(Converter *c, const DxbcOperand *destination, Value row, unsigned component, Value value) {
    bool is_const = ir_is_const(c->m, value);
    Value halves = is_const ? 0 : ir_dx1(c->b, DX_SplitDouble, value);
    for (unsigned half = 0; half < 2; half++) {
        Value word =
            is_const ? ir_const(c->m, TY_I32, ir_bits(c->m, value) >> 32 * half) : ir_extract(c->b, halves, half);
        write_component(c, destination, row, component + half, word);
    }
}

static Value destination_row(Converter *c, const DxbcOperand *destination) {
    if (destination->file == REG_INDEXABLE_TEMP) return array_row(c, destination);
    return destination->file == REG_OUTPUT ? dxbc_index(c, destination, 0) : 0;
}

/* The first destination may be the register that indexes the second, so both are found first. */
void dxbc_write(Converter *c, const Results *results) {
    const DxbcInst *inst = c->inst;
    Value rows[2];
    for (unsigned i = 0; i < inst->destination_count; i++) rows[i] = destination_row(c, &inst->operands[i]);
    for (unsigned i = 0; i < inst->destination_count; i++) {
        bool is_double = inst->info->operands[i] == 'D';
        EACH_LANE(lane, inst->operands[i].mask & (is_double ? 5 : 15)) {
            Value value = results->lanes[i][lane];
            if (dxbc_saturates(inst) && type_is_float(ir_type_of(c->m, value)))
                value = ir_dx1(c->b, DX_Saturate, value);
            (is_double ? write_double : write_component)(c, &inst->operands[i], rows[i], lane, value);
        }
    }
}

void dxbc_write_everywhere(Converter *c, Value value) { dxbc_write(c, &(Results){{{value, value, value, value}}}); }

/* DXIL lets a status go nowhere but into this test, so the register holds the test's result. */
Value dxbc_mapped_status(Converter *c, Value loaded) {
    return ir_dx1(c->b, DX_CheckAccessFullyMapped, ir_extract(c->b, loaded, STATUS_MEMBER));
}

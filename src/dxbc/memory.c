/* Instructions on raw and structured buffers and on shared memory; atomics, counters and barriers. */
#include "dxbc/converter.h"

enum { SYNC_THREADS = 1, SYNC_SHARED = 2, SYNC_UAV_GROUP = 4, SYNC_UAV_GLOBAL = 8 };

/* A byte offset; or an element and a byte offset in it; or up to three texel coordinates. */
typedef struct {
    const DxbcOperand *memory;
    Value at[3];
} Address;

static Address read_address(Converter *c, unsigned first, unsigned count) {
    Address address = {dxbc_resource_operand(c), {0}};
    for (unsigned i = 0; i < count; i++) address.at[i] = dxbc_read_scalar(c, first + i);
    return address;
}

static Value shared_word(Converter *c, const Address *address, unsigned word) {
    RegisterArray *array = dxbc_array(c, address->memory);
    Value offset = address->at[1] ? address->at[1] : address->at[0];
    Value index = ir_binary(c->b, OP_LSHR, offset, ir_i32(c->m, 2));
    if (address->at[1]) {
        if (!array->stride) dxbc_fail(c, "needs structured shared memory");
        index = ir_add(c->b, ir_mul(c->b, address->at[0], ir_i32(c->m, array->stride / 4)), index);
    }
    return dxbc_array_element(c, array, 0, ir_add(c->b, index, ir_i32(c->m, word)));
}

static Value buffer_handle(Converter *c, const Address *address) {
    if (dxbc_resource(c, address->memory)->shape.kind !=
        (address->at[1] ? RESOURCE_STRUCTURED_BUFFER : RESOURCE_RAW_BUFFER))
        dxbc_fail(c, "cannot work on this kind of resource");
    return dxbc_handle(c, address->memory);
}

/* One access has one type: float, if that is how every lane is kept. A zero can be had as either. */
static TypeId access_type(const Converter *c, unsigned position, unsigned lanes) {
    if (dxbc_operand_type(c, position)) return TY_F32;
    const DxbcOperand *operand = &c->inst->operands[position];
    TypeId type = TY_I32;
    EACH_LANE(lane, lanes) {
        unsigned component = position ? operand->swizzle[lane] : lane;
        TypeId kept = dxbc_stored_type(c, operand, component);
        if (type_is_float(kept))
            type = TY_F32;
        else if (kept && !(dxbc_is_literal(operand) && !operand->index[component]))
            return TY_I32;
    }
    return type;
}

static void load_from_buffer(Converter *c, const Address *address, Results *results) {
    const DxbcOperand *destinations = c->inst->operands;
    const uint8_t *swizzle = address->memory->swizzle;
    unsigned words = 1;
    EACH_LANE(lane, destinations[0].mask) words |= (unsigned)low_bits(swizzle[lane] + 1u);
    Value handle = buffer_handle(c, address), mask = ir_i8(c->m, words), alignment = ir_i32(c->m, 4);
    TypeId type = access_type(c, 0, destinations[0].mask);
    Value loaded = IR_DX(c->b, DX_RawBufferLoad, type, handle, address->at[0], address->at[1], mask, alignment);
    EACH_LANE(lane, destinations[0].mask) results->lanes[0][lane] = ir_extract(c->b, loaded, swizzle[lane]);
    if (c->inst->destination_count == 2)
        EACH_LANE(lane, destinations[1].mask) results->lanes[1][lane] = dxbc_mapped_status(c, loaded);
}

void dxbc_convert_load(Converter *c) {
    unsigned first = c->inst->destination_count;
    Address address = read_address(c, first, c->inst->operand_count - first - 1);
    Results results;
    if (address.memory->file != REG_SHARED) {
        load_from_buffer(c, &address, &results);
    } else {
        if (first == 2) dxbc_fail(c, "cannot work on shared memory");
        EACH_LANE(lane, c->inst->operands[0].mask) {
            results.lanes[0][lane] = ir_load(c->b, shared_word(c, &address, address.memory->swizzle[lane]));
        }
    }
    dxbc_write(c, &results);
}

static void store_to_buffer(Converter *c, const Address *address, unsigned source) {
    unsigned mask = address->memory->mask;
    if (address->memory->file != REG_UAV) dxbc_fail(c, "needs a u# or a g#");
    if (!mask || !is_power_of_two(mask + 1)) dxbc_fail(c, "needs a mask that starts at x and has no gaps");
    TypeId type = access_type(c, source, mask);
    Value operands[9] = {buffer_handle(c, address), address->at[0], address->at[1]};
    EACH_LANE(lane, mask) operands[3 + lane] = dxbc_read(c, &c->inst->operands[source], lane, type);
    operands[7] = ir_i8(c->m, mask);
    operands[8] = ir_i32(c->m, 4);
    ir_dx(c->b, DX_RawBufferStore, type, operands, COUNT(operands));
}

void dxbc_convert_store(Converter *c) {
    unsigned source = c->inst->operand_count - 1u;
    Address address = read_address(c, 1, source - 1);
    if (address.memory->file != REG_SHARED) {
        store_to_buffer(c, &address, source);
        return;
    }
    TypeId kept = dxbc_stored_type(c, address.memory, 0), type = dxbc_operand_type(c, source) ? TY_F32 : kept;
    EACH_LANE(lane, address.memory->mask) {
        Value value = dxbc_reinterpret(c, dxbc_read(c, &c->inst->operands[source], lane, type), kept);
        ir_store(c->b, shared_word(c, &address, lane), value);
    }
}

/* `expected` is 0 unless the operation compares. */
static Value shared_atomic(Converter *c, const Address *address, Value expected, Value value) {
    static const uint8_t operations[] = {
        [ATOMIC_ADD] = RMW_ADD,   [ATOMIC_AND] = RMW_AND,   [ATOMIC_OR] = RMW_OR,
        [ATOMIC_XOR] = RMW_XOR,   [ATOMIC_IMIN] = RMW_MIN,  [ATOMIC_IMAX] = RMW_MAX,
        [ATOMIC_UMIN] = RMW_UMIN, [ATOMIC_UMAX] = RMW_UMAX, [ATOMIC_EXCHANGE] = RMW_XCHG,
    };
    Value pointer = shared_word(c, address, 0);
    if (expected) return ir_compare_exchange(c->b, pointer, expected, value);
    return ir_atomic_rmw(c->b, operations[c->inst->info->parameter], pointer, value);
}

static Value uav_atomic(Converter *c, const Address *address, Value expected, Value value) {
    const Value *at = address->at;
    ResourceShape *shape = &dxbc_resource(c, address->memory)->shape;
    if (shape->resource_class != CLASS_UAV) dxbc_fail(c, "needs a u# or a g#");
    if (resource_is_typed(shape->kind)) shape->component_count = 1;
    Value handle = dxbc_handle(c, address->memory);
    if (expected) return IR_DX(c->b, DX_AtomicCompareExchange, TY_I32, handle, at[0], at[1], at[2], expected, value);
    Value operation = ir_i32(c->m, c->inst->info->parameter);
    return IR_DX(c->b, DX_AtomicBinOp, TY_I32, handle, operation, at[0], at[1], at[2], value);
}

void dxbc_convert_atomic(Converter *c) {
    unsigned position = dxbc_resource_position(c->inst);
    Address address = {&c->inst->operands[position], {0}};
    dxbc_read_lanes(c, position + 1, MIN(dxbc_extent(c).coordinates, 3), address.at);
    Value expected = c->inst->info->action == DO_COMPARE_EXCHANGE ? dxbc_read_scalar(c, position + 2) : 0;
    Value value = dxbc_read_scalar(c, c->inst->operand_count - 1u);
    bool is_shared = address.memory->file == REG_SHARED;
    dxbc_write_everywhere(c, (is_shared ? shared_atomic : uav_atomic)(c, &address, expected, value));
}

static void require_counter_form(Converter *c, const ResourceShape *shape) {
    uint32_t range = c->inst->operands[1].index[0], earlier = int_map_get(&c->counters, range);
    if (shape->globally_coherent)
        job_fail(c->job, JOB_UNSUPPORTED, c->inst->span, "a globally coherent buffer with a counter has no DXIL form");
    if (earlier && earlier != c->inst->opcode)
        job_fail(c->job, JOB_UNSUPPORTED, c->inst->span, "DXIL cannot move the counters of one u# both up and down");
    int_map_set(c->arena, &c->counters, range, c->inst->opcode);
}

void dxbc_convert_counter(Converter *c) {
    ResourceShape *shape = &dxbc_resource(c, &c->inst->operands[1])->shape;
    if (shape->resource_class != CLASS_UAV || shape->kind != RESOURCE_STRUCTURED_BUFFER)
        dxbc_fail(c, "needs a structured u#");
    require_counter_form(c, shape);
    shape->has_counter = true;
    Value handle = dxbc_handle(c, &c->inst->operands[1]);
    Value step = ir_i8(c->m, c->inst->opcode == DXBC_IMM_ATOMIC_ALLOC ? 1 : 0xFF);
    dxbc_write_everywhere(c, IR_DX(c->b, DX_BufferUpdateCounter, TY_VOID, handle, step));
}

void dxbc_convert_buffer_size(Converter *c) {
    uint32_t kind = dxbc_resource(c, &c->inst->operands[1])->shape.kind;
    if (kind < RESOURCE_TYPED_BUFFER || kind > RESOURCE_STRUCTURED_BUFFER) dxbc_fail(c, "needs a buffer");
    Value dimensions = IR_DX(c->b, DX_GetDimensions, TY_VOID, dxbc_handle(c, &c->inst->operands[1]), 0);
    dxbc_write_everywhere(c, ir_extract(c->b, dimensions, 0));
}

/* DXIL wants some fence in every barrier, and outside compute shaders only the global one. */
void dxbc_convert_sync(Converter *c) {
    uint32_t sync = dxbc_controls(c->inst, 4), mode = 0;
    if (sync & SYNC_UAV_GLOBAL)
        mode = BARRIER_UAV_GLOBAL;
    else if (sync & SYNC_UAV_GROUP)
        mode = BARRIER_UAV_GROUP;
    if ((sync & SYNC_SHARED) || !mode) mode |= BARRIER_GROUPSHARED;
    if (sync & SYNC_THREADS) mode |= BARRIER_SYNC_GROUP;
    IR_DX(c->b, DX_Barrier, TY_VOID, ir_i32(c->m, c->program->stage == STAGE_COMPUTE ? mode : BARRIER_UAV_GLOBAL));
}

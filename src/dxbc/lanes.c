/* Which lanes of its operands an instruction touches, and as what type. Inference and emission both ask here, so they
 * cannot disagree. */
#include "dxbc/converter.h"

unsigned dxbc_resource_position(const DxbcInst *inst) { return (unsigned)strcspn(inst->info->operands, "rmM"); }

const DxbcOperand *dxbc_resource_operand(const Converter *c) {
    return &c->inst->operands[dxbc_resource_position(c->inst)];
}

Extent dxbc_extent(const Converter *c) {
    static const Extent extents[RESOURCE_KIND_COUNT] = {
        [RESOURCE_TEXTURE_1D] = {1, 1, 1},    [RESOURCE_TEXTURE_1D_ARRAY] = {2, 1, 1},
        [RESOURCE_TEXTURE_2D] = {2, 2, 2},    [RESOURCE_TEXTURE_2D_ARRAY] = {3, 2, 2},
        [RESOURCE_TEXTURE_2D_MS] = {2, 2, 2}, [RESOURCE_TEXTURE_2D_MS_ARRAY] = {3, 2, 2},
        [RESOURCE_TEXTURE_CUBE] = {3, 3, 0},  [RESOURCE_TEXTURE_CUBE_ARRAY] = {4, 3, 0},
        [RESOURCE_TEXTURE_3D] = {3, 3, 3},    [RESOURCE_TYPED_BUFFER] = {1, 1, 0},
        [RESOURCE_RAW_BUFFER] = {1, 1, 0},    [RESOURCE_STRUCTURED_BUFFER] = {2, 1, 0},
    };
    const DxbcOperand *operand = dxbc_resource_operand(c);
    if (operand->file != REG_SHARED) return extents[dxbc_resource(c, operand)->shape.kind];
    return extents[dxbc_array(c, operand)->stride ? RESOURCE_STRUCTURED_BUFFER : RESOURCE_RAW_BUFFER];
}

/* A double takes two lanes. The doubles in xy and zw come from a narrow source's x and y; narrow results take the
 * doubles in order, whatever their mask. */
unsigned dxbc_feeding_lane(const DxbcInst *inst, unsigned position, unsigned destination_lane) {
    char letter = inst->info->operands[position];
    bool gives_doubles = inst->info->operands[0] == 'D';
    if (letter == 'k') return 0;
    if (gives_doubles == (letter == 'd')) return destination_lane;
    if (gives_doubles) return destination_lane / 2;
    return 2 * count_ones(inst->operands[0].mask & low_bits(destination_lane)) & 2;
}

static unsigned fed_lanes(const DxbcInst *inst, unsigned position) {
    const char *letters = inst->info->operands;
    unsigned written = inst->operands[0].mask, lanes = 0;
    if (letters[1] == letters[0]) written |= inst->operands[1].mask;
    if (letters[0] != 'D' && letters[position] != 'd') return written;
    EACH_LANE(lane, letters[0] == 'D' ? written & 5 : written) {
        lanes |= (letters[position] == 'd' ? 3u : 1u) << dxbc_feeding_lane(inst, position, lane);
    }
    return lanes;
}

static unsigned integer_coordinate_lanes(const Converter *c) {
    unsigned lanes = (unsigned)low_bits(dxbc_extent(c).coordinates);
    bool takes_level = c->inst->opcode == DXBC_LD || c->inst->opcode == DXBC_LD_S;
    return takes_level && dxbc_extent(c).offsets ? lanes | 8 : lanes;
}

unsigned dxbc_lanes(const Converter *c, unsigned position) {
    const DxbcInst *inst = c->inst;
    if (position < inst->destination_count) return inst->operands[position].mask;
    if (inst->info->action == DO_DOT) return (unsigned)low_bits(inst->info->parameter - DX_Dot2 + 2);
    switch (inst->info->operands[position]) {
    case 'g':
    case 'j':
    case 'k':
    case 'z': return 1;
    case 'o': return 3;
    case 't': return 15;
    case 'p': return (unsigned)low_bits(dxbc_extent(c).coordinates);
    case 'h': return (unsigned)low_bits(dxbc_extent(c).dimensions);
    case 'q': return integer_coordinate_lanes(c);
    case 'r':
    case 's':
    case 'l': return 0;
    default: return fed_lanes(inst, position);
    }
}

static bool is_exact_as_half(const DxbcOperand *operand) {
    if (operand->file != REG_LITERAL) return true;
    for (unsigned i = 0; i < 4; i++) {
        float x = f32_from_bits(operand->index[i]);
        if (f16_from_bits(f16_bits(x)) != x) return false;
    }
    return true;
}

/* Minimum precision allows more bits, and a literal that 16 would round gets them. */
static TypeId float_type(const Converter *c, unsigned position) {
    const DxbcInst *inst = c->inst;
    if (!dxbc_is_half(inst->operands->precision) || !c->keeps_halves || inst->info->operands[0] == 'B') return TY_F32;
    bool is_arithmetic =
        inst->info->action >= DO_DOT && (inst->info->operands[0] == 'F' || inst->info->operands[0] == 'X');
    if (!is_arithmetic && position >= inst->destination_count) return TY_F32;
    for (unsigned i = 0; i < inst->operand_count && is_arithmetic; i++)
        if (!is_exact_as_half(&inst->operands[i]) && inst->info->operands[i] != 'c') return TY_F32;
    return TY_F16;
}

/* A move is of floats if it changes them, or their precision. */
static TypeId moved_type(const Converter *c, unsigned position) {
    const DxbcInst *inst = c->inst;
    bool is_float = dxbc_saturates(inst) || dxbc_is_half(inst->operands->precision);
    for (unsigned i = 0; i < inst->operand_count; i++)
        is_float |= inst->info->operands[i] == 'x' && inst->operands[i].modifier;
    return is_float ? float_type(c, position) : TY_NONE;
}

static TypeId texel_type(const Converter *c, unsigned position) {
    bool is_float = component_is_float(dxbc_resource(c, dxbc_resource_operand(c))->shape.component_type);
    return is_float ? float_type(c, position) : TY_I32;
}

static TypeId queried_type(const DxbcInst *inst) {
    uint32_t result = dxbc_controls(inst, 2);
    return (inst->opcode == DXBC_RESINFO ? result == RESULT_UINT : result != RESULT_FLOAT) ? TY_I32 : TY_F32;
}

TypeId dxbc_operand_type(const Converter *c, unsigned position) {
    switch (c->inst->info->operands[position]) {
    case 'F':
    case 'f': return float_type(c, position);
    case 'g':
    case 'h':
    case 'p':
    case 'z': return TY_F32;
    case 'D':
    case 'd': return TY_F64;
    case 'B':
    case 'c':
    case 'k': return TY_I1;
    case 'T':
    case 't': return texel_type(c, position);
    case 'N': return queried_type(c->inst);
    case 'X':
    case 'x':
    case 'M':
    case 'm': return moved_type(c, position);
    default: return TY_I32;
    }
}

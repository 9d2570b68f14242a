/* Operands and literals as FXC lists them. */
#include "dxbc/listing.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* Only digits are taken from the C library's text, so its locale does not matter. */
static void list_finite(Buffer *out, double magnitude) {
    enum { DECIMALS = 6 };
    char text[DBL_MAX_10_EXP + 32];
    int length = snprintf(text, sizeof text, "%.*f", DECIMALS, magnitude);
    buffer_format(out, "%.*s.%s", (int)strspn(text, "0123456789"), text, text + length - DECIMALS);
}

static void list_float(Buffer *out, double x) {
    if (signbit(x)) buffer_u8(out, '-');
    if (isfinite(x))
        list_finite(out, fabs(x));
    else
        buffer_text(out, isinf(x) ? "1.#INF00" : "1.#QNAN0");
}

void list_literal(Listing *l, uint32_t bits, LiteralStyle style) {
    enum { LARGEST_DECIMAL = 10000 };
    uint32_t exponent = bits >> 23 & 0xFF;
    bool is_normal = (exponent && exponent != 0xFF) || bits == 0x80000000;
    if (style == LITERAL_GUESS) style = is_normal ? LITERAL_FLOAT : LITERAL_INT;
    if (style == LITERAL_FLOAT && exponent != 0xFF)
        list_float(&l->out, f32_from_bits(bits));
    else if (bits <= LARGEST_DECIMAL)
        buffer_decimal(&l->out, bits);
    else if (style == LITERAL_INT && 0u - bits <= LARGEST_DECIMAL)
        buffer_format(&l->out, "-%u", 0u - bits);
    else
        buffer_format(&l->out, "0x%08x", bits);
}

static LiteralStyle literal_style(const DxbcInst *inst, unsigned position) {
    char letter = inst->info->operands[position];
    if (strchr("fgphz", letter)) return LITERAL_FLOAT;
    if (strchr("xc", letter) || inst->opcode == DXBC_STORE_UAV_TYPED) return LITERAL_GUESS;
    return inst->info->name[0] == 'u' ? LITERAL_UINT : LITERAL_INT;
}

static void list_literals(Listing *l, const DxbcOperand *operand, LiteralStyle style) {
    bool is_double = operand->file == REG_LITERAL_64;
    unsigned count = operand->selection == SELECTS_SCALAR ? 1 : is_double ? 2 : 4;
    buffer_text(&l->out, is_double ? "d(" : "l(");
    for (unsigned i = 0; i < count; i++) {
        if (i) buffer_text(&l->out, style == LITERAL_GUESS ? "," : ", ");
        if (is_double) {
            list_float(&l->out, f64_from_bits((uint64_t)operand->index[2 * i + 1] << 32 | operand->index[2 * i]));
            buffer_u8(&l->out, 'l');
        } else {
            list_literal(l, operand->index[i], style);
        }
    }
    buffer_u8(&l->out, ')');
}

static void list_register(Listing *l, const DxbcOperand *operand, bool is_declared);

static void list_components(Listing *l, const DxbcOperand *operand) {
    if (operand->selection == SELECTS_NOTHING || operand->selection == SELECTS_SCALAR || !operand->mask) return;
    buffer_u8(&l->out, '.');
    for (unsigned lane = 0; lane < 4; lane++) {
        unsigned component = operand->selection == SELECTS_SWIZZLE ? operand->swizzle[lane] : lane;
        if (operand->mask >> lane & 1) buffer_u8(&l->out, (uint8_t) "xyzw"[component]);
    }
}

static void list_index(Listing *l, const DxbcOperand *operand, unsigned position) {
    buffer_u8(&l->out, '[');
    if (operand->relative[position]) {
        list_register(l, operand->relative[position], false);
        list_components(l, operand->relative[position]);
        buffer_text(&l->out, " + ");
    }
    buffer_format(&l->out, "%u]", operand->index[position]);
}

/* Vertices, and the rows of icb and `this`, have no number outside the brackets. */
static bool starts_with_number(const DxbcOperand *operand) {
    if (!operand->index_count || operand->relative[0]) return false;
    if (operand->file == REG_INPUT) return operand->index_count == 1;
    return operand->file != REG_INPUT_CONTROL_POINT && operand->file != REG_OUTPUT_CONTROL_POINT &&
           operand->file != REG_IMMEDIATE_BUFFER && operand->file != REG_THIS;
}

static void list_register(Listing *l, const DxbcOperand *operand, bool is_declared) {
    bool is_range = dxbc_is_resource(operand->file) && l->program->model >= 0x51;
    bool in_capitals = is_range || (is_declared && operand->file == REG_CONSTANT_BUFFER);
    for (const char *name = dxbc_register_files[operand->file].name; *name; name++)
        buffer_u8(&l->out, (uint8_t)(in_capitals ? *name - 'a' + 'A' : *name));
    unsigned position = 0;
    if (starts_with_number(operand)) buffer_decimal(&l->out, operand->index[position++]);
    if (is_declared && is_range && operand->index_count == 3) {
        if (operand->index[2] == UINT32_MAX)
            buffer_format(&l->out, "[%u:*]", operand->index[1]);
        else
            buffer_format(&l->out, "[%u:%u]", operand->index[1], operand->index[2]);
        return;
    }
    for (; position < operand->index_count; position++) list_index(l, operand, position);
}

/* A source shows the precision to which the instruction brings it. */
static void list_precision(Listing *l, const DxbcInst *inst, unsigned position) {
    static const char names[] = "def32,min16f,min2_8f,,min16i,min16u";
    unsigned own = inst->operands[position].precision, used = own;
    unsigned action = inst->info->action;
    bool converts = action == DO_COMPARE || action == DO_CAST || action == DO_TO_INTEGER;
    bool keeps_own = converts || inst->opcode == DXBC_F32TOF16 || inst->info->operands[position] == 'c' ||
                     (action == DO_SHIFT && position == 2);
    if (position >= inst->destination_count && action >= DO_DOT && !keeps_own) used = inst->operands[0].precision;
    if (!own && !used) return;
    buffer_text(&l->out, " {");
    list_word(l, names, own);
    if (used != own) {
        buffer_text(&l->out, " as ");
        list_word(l, names, used);
    }
    buffer_u8(&l->out, '}');
}

void list_operand(Listing *l, const DxbcInst *inst, unsigned position) {
    const DxbcOperand *operand = &inst->operands[position];
    bool is_declared = inst->info->action == DO_DECLARATION;
    if (operand->modifier & MODIFIER_NEGATE) buffer_u8(&l->out, '-');
    if (operand->modifier & MODIFIER_ABSOLUTE) buffer_u8(&l->out, '|');
    if (dxbc_is_literal(operand)) {
        list_literals(l, operand, literal_style(inst, position));
    } else {
        list_register(l, operand, is_declared);
        if (!is_declared || !dxbc_is_resource(operand->file)) list_components(l, operand);
    }
    list_precision(l, inst, position);
    if (operand->modifier & MODIFIER_ABSOLUTE) buffer_u8(&l->out, '|');
    if (operand->non_uniform) buffer_text(&l->out, " { nonuniform }");
}

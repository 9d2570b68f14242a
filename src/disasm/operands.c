/* Names, types and constants. */
#include "disasm/printer.h"

static void print_hexadecimal(Buffer *out, const char *prefix, uint64_t n, unsigned digits) {
    buffer_text(out, prefix);
    while (digits--) buffer_u8(out, (uint8_t) "0123456789ABCDEF"[n >> 4 * digits & 15]);
}

void print_escaped(Buffer *out, Str text) {
    for (uint32_t i = 0; i < text.size; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (c < ' ' || c > '~' || c == '\\' || c == '"')
            print_hexadecimal(out, "\\", c, 2);
        else
            buffer_u8(out, c);
    }
}

void print_quoted(Printer *p, Str text) {
    buffer_u8(p->out, '"');
    print_escaped(p->out, text);
    buffer_u8(p->out, '"');
}

static bool fits_identifier(char c, bool first) {
    bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    return letter || c == '.' || c == '_' || c == '-' || (!first && c >= '0' && c <= '9');
}

void print_identifier(Printer *p, const char *sigil, Str name) {
    uint32_t plain = 0;
    while (plain < name.size && fits_identifier(name.data[plain], !plain)) plain++;
    buffer_text(p->out, sigil);
    if (*sigil == '!') { /* metadata names take escapes, but no quotes */
        for (uint32_t i = 0; i < name.size; i++) {
            if (fits_identifier(name.data[i], !i))
                buffer_u8(p->out, (uint8_t)name.data[i]);
            else
                print_hexadecimal(p->out, "\\", (uint8_t)name.data[i], 2);
        }
    } else if (plain == name.size) {
        buffer_str(p->out, name);
    } else {
        print_quoted(p, name);
    }
}

void print_signed(Printer *p, int64_t n) {
    if (n < 0) buffer_u8(p->out, '-');
    buffer_decimal(p->out, n < 0 ? 0 - (uint64_t)n : (uint64_t)n);
}

static void print_members(Printer *p, const IrType *type) {
    for (uint32_t i = 0; i < type->count; i++) print(p, i ? ", %T" : "%T", type->members[i]);
}

void print_struct_body(Printer *p, const IrType *type) {
    bool packed = type->flags & TYPE_PACKED;
    print(p, packed ? "<{ " : "{ ");
    print_members(p, type);
    print(p, "%s}%s", type->count ? " " : "", packed ? ">" : "");
}

static void print_struct_type(Printer *p, TypeId id) {
    const IrType *type = ir_type(p->m, id);
    if (!(type->flags & TYPE_NAMED))
        print_struct_body(p, type);
    else if (type->name.size)
        print_identifier(p, "%", type->name);
    else
        print(p, "%s%u", "%", id);
}

static void print_function_type(Printer *p, const IrType *type) {
    print(p, "%T (", type->element);
    print_members(p, type);
    print(p, !(type->flags & TYPE_VARIADIC) ? ")" : type->count ? ", ...)" : "...)");
}

static void print_type(Printer *p, TypeId id) {
    const IrType *type = ir_type(p->m, id);
    switch (type->kind) {
    case KIND_VOID: print(p, "void"); break;
    case KIND_INT: print(p, "i%u", type->count); break;
    case KIND_FLOAT: print(p, id == TY_F16 ? "half" : id == TY_F32 ? "float" : "double"); break;
    case KIND_LABEL: print(p, "label"); break;
    case KIND_METADATA: print(p, "metadata"); break;
    case KIND_POINTER: print(p, type->count ? "%T addrspace(%u)*" : "%T*", type->element, type->count); break;
    case KIND_ARRAY: print(p, "[%u x %T]", type->count, type->element); break;
    case KIND_VECTOR: print(p, "<%u x %T>", type->count, type->element); break;
    case KIND_STRUCT: print_struct_type(p, id); break;
    case KIND_FUNCTION: print_function_type(p, type); break;
    default: print(p, "<no type>");
    }
}

/* The assembler takes a decimal only if it is exact. Returns false if the exact one would be long. */
static bool print_short_decimal(Printer *p, double x) {
    enum { FRACTION_BITS = 12, ONE = 1 << FRACTION_BITS };
    bool negative = f64_bits(x) >> 63;
    double scaled = (negative ? -x : x) * ONE;
    if (!(scaled < 1e10 * ONE) || (double)(uint64_t)scaled != scaled) return false;
    uint64_t fixed = (uint64_t)scaled;
    if (negative) buffer_u8(p->out, '-');
    buffer_decimal(p->out, fixed / ONE);
    buffer_u8(p->out, '.');
    do {
        fixed = fixed % ONE * 10;
        buffer_u8(p->out, (uint8_t)('0' + fixed / ONE));
    } while (fixed % ONE);
    return true;
}

/* A float is written as the double of the same value. Converting a NaN could change its payload. */
static uint64_t as_double_bits(uint32_t bits) {
    enum { EXPONENT = 0x7F800000, MANTISSA = 0x7FFFFF };
    if ((bits & EXPONENT) != EXPONENT) return f64_bits(f32_from_bits(bits));
    return (uint64_t)(bits >> 31) << 63 | (uint64_t)0x7FF << 52 | (uint64_t)(bits & MANTISSA) << 29;
}

static void print_number(Printer *p, const Inst *number) {
    uint64_t bits = number->bits;
    if (number->type == TY_I1)
        print(p, bits ? "true" : "false");
    else if (!type_is_float(number->type))
        print_signed(p, sign_extend(bits, ir_type(p->m, number->type)->count));
    else if (print_short_decimal(p, float_from_bits(bits, type_bits(number->type))))
        return;
    else if (number->type == TY_F16)
        print_hexadecimal(p->out, "0xH", bits, 4);
    else
        print_hexadecimal(p->out, "0x", number->type == TY_F32 ? as_double_bits((uint32_t)bits) : bits, 16);
}

void print_operands(Printer *p, const Value *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) print(p, i ? ", %O" : "%O", operands[i]);
}

static void print_aggregate(Printer *p, const Inst *aggregate) {
    const IrType *type = ir_type(p->m, aggregate->type);
    bool packed = type->flags & TYPE_PACKED;
    print(p, type->kind == KIND_ARRAY ? "[" : type->kind == KIND_VECTOR ? "<" : packed ? "<{ " : "{ ");
    print_operands(p, aggregate->arg, aggregate->count);
    print(p, type->kind == KIND_ARRAY ? "]" : type->kind == KIND_VECTOR ? ">" : packed ? " }>" : " }");
}

static void print_expression(Printer *p, const Inst *expression) {
    print_operation(p, expression);
    print(p, " (");
    if (expression->op == OP_GEP) print(p, "%T, ", ir_type(p->m, ir_type_of(p->m, expression->arg[0]))->element);
    print_operands(p, expression->arg, expression->count);
    print(p, op_has(expression->op, OP_IS_CAST) ? " to %T)" : ")", expression->type);
}

/* What has neither a name nor a number, as in an unfinished module, shows its id after `letter`. */
static void print_reference(Printer *p, const char *sigil, Str name, uint64_t key, const char *letter) {
    uint32_t number = int_map_get(&p->numbers, key);
    if (name.size)
        print_identifier(p, sigil, name);
    else if (number && number != NOT_NUMBERED)
        print(p, "%s%u", sigil, number - 1);
    else
        print(p, "%s%s%u", sigil, letter, (uint32_t)key);
}

/* In an unfinished module, an operation that is in no block may be no constant either. */
static bool is_constant_expression(const Module *m, const Inst *inst) {
    if (inst->block || !op_has(inst->op, OP_IS_PURE)) return false;
    for (uint32_t i = 0; i < inst->count; i++)
        if (ir_inst(m, inst->arg[i])->block) return false;
    return true;
}

static void print_value(Printer *p, Value v) {
    const Inst *inst = ir_inst(p->m, v);
    switch (inst->op) {
    case OP_CONST:
    case OP_OPEN_CONST: print_number(p, inst); break;
    case OP_UNDEF: print(p, "undef"); break;
    case OP_NULL: print(p, ir_type(p->m, inst->type)->kind == KIND_POINTER ? "null" : "zeroinitializer"); break;
    case OP_AGGREGATE: print_aggregate(p, inst); break;
    case OP_GLOBAL: print_reference(p, "@", inst->global->symbol.name, value_key(v), "v"); break;
    case OP_FUNCTION: print_reference(p, "@", inst->function->symbol.name, value_key(v), "v"); break;
    case OP_METADATA: print_metadata_operand(p, inst->aux); break;
    default:
        if (is_constant_expression(p->m, inst))
            print_expression(p, inst);
        else
            print_reference(p, "%", ir_extra(p->m, v)->name, value_key(v), "v");
    }
}

static void print_argument(Printer *p, char directive, uint32_t argument) {
    switch (directive) {
    case 'u': buffer_decimal(p->out, argument); break;
    case 'T': print_type(p, argument); break;
    case 'B': print_reference(p, "%", ir_block(p->m, argument)->name, block_key(argument), "b"); break;
    case 'M': print_metadata_operand(p, argument); break;
    case 'O': print(p, "%T %V", ir_type_of(p->m, argument), argument); break;
    default: print_value(p, argument);
    }
}

void print(Printer *p, const char *format, ...) {
    va_list args;
    va_start(args, format);
    for (const char *c = format; *c; c++) {
        if (*c != '%')
            buffer_u8(p->out, (uint8_t)*c);
        else if (*++c == 's')
            buffer_text(p->out, va_arg(args, const char *));
        else
            print_argument(p, *c, va_arg(args, uint32_t));
    }
    va_end(args);
}

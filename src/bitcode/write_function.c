/* A function's block. Each push_ function that describes an instruction returns the shape of its record. */
#include "bitcode/writer.h"

/* An operand is written as its distance back, which wraps round for one that is defined later. */
static inline uint32_t distance(const Writer *w, Value v) { return w->position - w->numbers.values[v]; }
static inline void push_operand(Writer *w, Value v) { push(w, distance(w, v)); }

/* For an operand whose type the reader cannot tell from the others. */
static inline void push_typed_operand(Writer *w, Value v) {
    uint32_t back = distance(w, v);
    push(w, back);
    if (back - 1 >= INT32_MAX) push_type(w, ir_type_of(w->m, v));
}

/* Bit N of `typed` says that operand N needs push_typed_operand. */
static void push_operands(Writer *w, const Inst *inst, unsigned typed) {
    for (uint32_t i = 0; i < inst->count; i++) {
        if (typed >> i & 1)
            push_typed_operand(w, inst->arg[i]);
        else
            push_operand(w, inst->arg[i]);
    }
}

static void push_block(Writer *w, BlockId block) { push(w, ir_block(w->m, block)->index); }

static inline unsigned push_binary(Writer *w, const Inst *inst) {
    bool comparison = inst->op == OP_ICMP || inst->op == OP_FCMP;
    push_typed_operand(w, inst->arg[0]);
    push_operand(w, inst->arg[1]);
    push(w, comparison ? inst->sub : op_info[inst->op].code);
    if (record_flags(inst)) push(w, record_flags(inst));
    return comparison ? SHAPE_COMPARE : record_flags(inst) ? SHAPE_FAST_BINARY : SHAPE_BINARY;
}

static unsigned push_cast(Writer *w, const Inst *inst) {
    push_typed_operand(w, inst->arg[0]);
    push_type(w, inst->type);
    push(w, op_info[inst->op].code);
    return SHAPE_CAST;
}

static unsigned push_select(Writer *w, const Inst *inst) {
    push_typed_operand(w, inst->arg[1]);
    push_operand(w, inst->arg[2]);
    push_typed_operand(w, inst->arg[0]);
    return SHAPE_SELECT;
}

static unsigned push_address(Writer *w, const Inst *inst) {
    push(w, inst->flags & FLAG_INBOUNDS);
    push_type(w, ir_type(w->m, ir_type_of(w->m, inst->arg[0]))->element);
    for (uint32_t i = 0; i < inst->count; i++) push_typed_operand(w, inst->arg[i]);
    return SHAPE_GEP;
}

static unsigned push_member_access(Writer *w, const Inst *inst) {
    reserve_fields(w, inst->sub);
    for (uint32_t i = 0; i < inst->count; i++) push_typed_operand(w, inst->arg[i]);
    push(w, inst->aux);
    for (uint32_t i = 0; i < inst->sub; i++) push(w, inst->arg[inst->count + i]);
    return inst->op == OP_EXTRACTVALUE ? SHAPE_EXTRACT : PLAIN(CODE_INSERT_VALUE);
}

static unsigned push_phi(Writer *w, const Inst *inst) {
    push_type(w, inst->type);
    for (uint32_t i = 0; i < inst->count; i++) {
        push(w, sign_in_low_bit(sign_extend(distance(w, inst->arg[i]), 32)));
        push_block(w, inst_blocks(inst)[i]);
    }
    return SHAPE_PHI;
}

static unsigned push_alloca(Writer *w, const Inst *inst) {
    push_type(w, ir_type(w->m, inst->type)->element);
    push_type_and_absolute(w, inst->arg[0]);
    push(w, inst->sub | ALLOCA_EXPLICIT_TYPE);
    return PLAIN(CODE_ALLOCA);
}

static void push_ordering(Writer *w, const Inst *inst) {
    push(w, inst->aux & 15);
    push(w, inst->aux >> 4 & 15);
}

static unsigned push_load_or_store(Writer *w, const Inst *inst) {
    bool load = inst->op == OP_LOAD;
    push_operands(w, inst, 1 | 2);
    if (load) push_type(w, inst->type);
    push(w, inst->sub);
    push(w, inst->flags & FLAG_VOLATILE);
    if (!inst->aux) return load ? SHAPE_LOAD : SHAPE_STORE;
    push_ordering(w, inst);
    return PLAIN(load ? CODE_ATOMIC_LOAD : CODE_ATOMIC_STORE);
}

static unsigned push_atomic_rmw(Writer *w, const Inst *inst) {
    push_operands(w, inst, 1);
    push(w, inst->sub);
    push(w, inst->flags & FLAG_VOLATILE);
    push_ordering(w, inst);
    return PLAIN(CODE_ATOMIC_RMW);
}

static unsigned push_compare_exchange(Writer *w, const Inst *inst) {
    push_operands(w, inst, 1 | 2);
    push(w, inst->flags & FLAG_VOLATILE);
    push_ordering(w, inst);
    push(w, inst->aux >> 8);
    push(w, (inst->flags & FLAG_WEAK) != 0);
    return PLAIN(CODE_COMPARE_EXCHANGE);
}

static unsigned push_call(Writer *w, Value v, const Inst *inst) {
    uint32_t attributes = 0, convention = 0;
    if (inst->flags & FLAG_HAS_EXTRA) {
        const Extra *extra = ir_extra(w->m, v);
        attributes = w->numbers.attributes[extra->call_attributes];
        convention = extra->calling_convention << CALL_CONVENTION_SHIFT;
    }
    if (inst->flags & FLAG_TAIL) convention |= CALL_TAIL;
    if (inst->flags & FLAG_MUST_TAIL) convention |= CALL_MUST_TAIL;
    TypeId type = ir_inst(w->m, inst->aux)->function->type;
    push(w, attributes);
    push(w, convention | CALL_EXPLICIT_TYPE);
    push_type(w, type);
    push_operand(w, inst->aux);
    uint32_t i = 0;
    for (uint32_t declared = ir_type(w->m, type)->count; i < declared; i++) push_operand(w, inst->arg[i]);
    for (; i < inst->count; i++) push_typed_operand(w, inst->arg[i]);
    return SHAPE_CALL;
}

static unsigned push_branch(Writer *w, const Inst *inst) {
    push_block(w, inst_blocks(inst)[0]);
    if (!inst->count) return SHAPE_JUMP;
    push_block(w, inst_blocks(inst)[1]);
    push_operand(w, inst->arg[0]);
    return PLAIN(CODE_BR);
}

static unsigned push_switch(Writer *w, const Inst *inst) {
    push_type(w, ir_type_of(w->m, inst->arg[0]));
    for (uint32_t i = 0; i < inst->count; i++) {
        push(w, i ? value_number(&w->numbers, inst->arg[i]) : distance(w, inst->arg[0]));
        push_block(w, inst_blocks(inst)[i]);
    }
    return PLAIN(CODE_SWITCH);
}

static unsigned push_instruction(Writer *w, Value v, const Inst *inst) {
    if (op_has(inst->op, OP_IS_BINARY)) return push_binary(w, inst);
    reserve_fields(w, 2 * (size_t)inst->count);
    switch (inst->op) {
    case OP_ICMP:
    case OP_FCMP: return push_binary(w, inst);
    case OP_SELECT: return push_select(w, inst);
    case OP_GEP: return push_address(w, inst);
    case OP_EXTRACTVALUE:
    case OP_INSERTVALUE: return push_member_access(w, inst);
    case OP_EXTRACTELEMENT: push_operands(w, inst, 1 | 2); return PLAIN(CODE_EXTRACT_ELEMENT);
    case OP_INSERTELEMENT: push_operands(w, inst, 1 | 4); return PLAIN(CODE_INSERT_ELEMENT);
    case OP_SHUFFLEVECTOR: push_operands(w, inst, 1); return PLAIN(CODE_SHUFFLE);
    case OP_PHI: return push_phi(w, inst);
    case OP_ALLOCA: return push_alloca(w, inst);
    case OP_LOAD:
    case OP_STORE: return push_load_or_store(w, inst);
    case OP_ATOMICRMW: return push_atomic_rmw(w, inst);
    case OP_CMPXCHG: return push_compare_exchange(w, inst);
    case OP_FENCE: push_ordering(w, inst); return PLAIN(CODE_FENCE);
    case OP_CALL:
    case OP_DX: return push_call(w, v, inst);
    case OP_RET: push_operands(w, inst, 1); return PLAIN(CODE_RET);
    case OP_BR: return push_branch(w, inst);
    case OP_SWITCH: return push_switch(w, inst);
    case OP_UNREACHABLE: return PLAIN(CODE_UNREACHABLE);
    default: assert(op_has(inst->op, OP_IS_CAST)); return push_cast(w, inst);
    }
}

static void write_location(Writer *w, const Extra *extra) {
    if (!extra->location.scope) return;
    push(w, extra->location.line);
    push(w, extra->location.column);
    push(w, w->numbers.metadata[extra->location.scope]);
    push(w, w->numbers.metadata[extra->location.inlined_at]);
    end_record(w, PLAIN(CODE_LOCATION));
}

/* A call names metadata by its number among metadata, as a distance from the call's own among values. */
static void number_metadata_operand(Writer *w, Value v, uint32_t *metadata_count) {
    const Inst *operand = ir_inst(w->m, v);
    uint32_t number = w->numbers.metadata[operand->aux];
    if (is_local_metadata(w->m, operand)) {
        push_type_and_absolute(w, md_node(&w->m->metadata, operand->aux)->value);
        end_record(w, SHAPE_METADATA_VALUE);
        number = ++*metadata_count;
    }
    w->numbers.values[v] = number - w->numbers.module_values;
}

static void write_local_metadata(Writer *w, const Function *function) {
    OpenBlock enclosing = bits_enter_block(&w->bits, BLOCK_METADATA);
    uint32_t metadata_count = w->numbers.metadata_count;
    VEC_EACH (const BlockId, block, &function->blocks) {
        IR_EACH_INST (w->m, v, *block) {
            const Inst *inst = ir_inst(w->m, v);
            for (uint32_t i = 0; i < inst->count; i++)
                if (ir_inst(w->m, inst->arg[i])->op == OP_METADATA)
                    number_metadata_operand(w, inst->arg[i], &metadata_count);
        }
    }
    bits_leave_block(&w->bits, enclosing);
}

/* Which of the blocks after the instructions a function needs. */
typedef struct {
    bool names, attachments;
} Trailers;

static void note_trailers(Trailers *trailers, const Extra *extra) {
    trailers->names |= extra->name.size != 0;
    trailers->attachments |= extra->attachments.count != 0;
}

static void write_instructions(Writer *w, BlockId block, Trailers *trailers) {
    trailers->names |= ir_block(w->m, block)->name.size != 0;
    for (Value v = ir_block(w->m, block)->first; v;) {
        const Inst *inst = ir_inst(w->m, v);
        end_record(w, push_instruction(w, v, inst));
        w->position += inst->type != TY_VOID;
        if (inst->flags & FLAG_HAS_EXTRA) {
            write_location(w, ir_extra(w->m, v));
            note_trailers(trailers, ir_extra(w->m, v));
        }
        v = inst->next;
    }
}

static void write_value_name(Writer *w, Value v) {
    Str name = ir_extra(w->m, v)->name;
    if (name.size && ir_type_of(w->m, v) != TY_VOID)
        bits_text(&w->bits, SHAPE_VALUE_NAME, value_number(&w->numbers, v), name);
}

static void write_local_names(Writer *w, const Function *function) {
    OpenBlock enclosing = bits_enter_block(&w->bits, BLOCK_NAMES);
    for (uint32_t i = 0; i < ir_type(w->m, function->type)->count; i++)
        write_value_name(w, function->first_parameter + i);
    VEC_EACH (const BlockId, id, &function->blocks) {
        const Block *block = ir_block(w->m, *id);
        if (block->name.size) bits_text(&w->bits, SHAPE_BLOCK_NAME, block->index, block->name);
        IR_EACH_INST (w->m, v, *id) write_value_name(w, v);
    }
    bits_leave_block(&w->bits, enclosing);
}

/* An instruction's record starts with its index; the function's own has none. */
static void write_attachments_of(Writer *w, Value v, uint32_t index) {
    const Extra *extra = ir_extra(w->m, v);
    if (!extra->attachments.count) return;
    reserve_fields(w, 2 * (size_t)extra->attachments.count);
    if (ir_inst(w->m, v)->op != OP_FUNCTION) push(w, index);
    VEC_EACH (const Attachment, attachment, &extra->attachments) {
        push(w, attachment->kind);
        push(w, w->numbers.metadata[attachment->node] - 1);
    }
    end_record(w, PLAIN(METADATA_ATTACHMENT));
}

static void write_attachments(Writer *w, const Function *function) {
    OpenBlock enclosing = bits_enter_block(&w->bits, BLOCK_ATTACHMENTS);
    uint32_t index = 0;
    write_attachments_of(w, function->symbol.value, 0);
    VEC_EACH (const BlockId, block, &function->blocks)
        IR_EACH_INST (w->m, v, *block) write_attachments_of(w, v, index++);
    bits_leave_block(&w->bits, enclosing);
}

/* Numbers and writes the body's constants. The module may define one of them too, so this returns their old numbers. */
static const uint32_t *enter_local_constants(Writer *w) {
    uint32_t count = 0;
    while (w->local_constants[count]) count++;
    uint32_t *outer = NEW_UNINITIALISED(w->m->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        outer[i] = w->numbers.values[w->local_constants[i]];
        w->numbers.values[w->local_constants[i]] = w->position++;
    }
    write_constants(w, w->local_constants, count);
    return outer;
}

static void leave_local_constants(Writer *w, const uint32_t *outer) {
    while (*w->local_constants) w->numbers.values[*w->local_constants++] = *outer++;
    w->local_constants++;
}

void write_function(Writer *w, const Function *function) {
    OpenBlock module = bits_enter_block(&w->bits, BLOCK_FUNCTION);
    push(w, function->blocks.count);
    end_record(w, PLAIN(CODE_BLOCK_COUNT));
    uint32_t parameters = ir_type(w->m, function->type)->count;
    w->position = parameters + 1;
    const uint32_t *outer_numbers = enter_local_constants(w);
    if (w->numbers.has_metadata_operands) write_local_metadata(w, function);

    Trailers trailers = {0};
    note_trailers(&trailers, ir_extra(w->m, function->symbol.value));
    for (uint32_t i = 0; i < parameters; i++) note_trailers(&trailers, ir_extra(w->m, function->first_parameter + i));
    VEC_EACH (const BlockId, block, &function->blocks) write_instructions(w, *block, &trailers);

    if (trailers.names) write_local_names(w, function);
    if (trailers.attachments) write_attachments(w, function);
    leave_local_constants(w, outer_numbers);
    bits_leave_block(&w->bits, module);
}

/* A function's block. */
#include "bitcode/reader.h"

typedef struct {
    Reader *r;
    uint32_t finished_blocks;
    Value last_located; /* the latest instruction with a debug location */
} Body;

static void declare_blocks(Reader *r, Record *record, const BitBlock *block) {
    /* Each needs a terminator, which takes two bits at least. */
    uint32_t count = take_below(record, MIN((block->end - block->at) / 2, MAX_VALUES), "a function's number of blocks");
    if (!count || r->function->blocks.count) refuse(record, "a function must declare its blocks, and only once");
    VEC_RESERVE(r->m->arena, &r->function->blocks, count);
    VEC_RESERVE(r->m->arena, &r->m->blocks, count);
    for (uint32_t i = 0; i < count; i++) ir_place_block(r->m, r->function, ir_add_block(r->m));
}

/* An instruction that has been used already takes the Value that was kept for it. */
static Value define(Reader *r, const Record *record, const Inst *inst) {
    bool has_result = inst->type != TY_VOID;
    Value v = has_result && r->awaited_count ? int_map_get(&r->awaited, r->values.count) : 0;
    if (v) {
        if (ir_type_of(r->m, v) != inst->type) refuse(record, "a value was used with another type than it has");
        *ir_inst(r->m, v) = *inst;
        r->m->spans[v] = record->span;
        r->awaited_count--;
    } else {
        v = ir_add_value(r->m, *inst, record->span);
    }
    if (has_result) VEC_PUSH(r->m->arena, &r->values, (Slot){.id = v});
    return v;
}

static void read_instruction(Body *body, Record *record) {
    Reader *r = body->r;
    if (body->finished_blocks == r->function->blocks.count) refuse(record, "an instruction lies in no block");
    CallDetails details = {0};
    Inst inst = take_instruction(r, record, &details);
    Value v = define(r, record, &inst);
    ir_append(r->m, r->function->blocks.items[body->finished_blocks], v);
    VEC_PUSH(r->m->arena, &r->instructions, v);
    body->finished_blocks += op_has(inst.op, OP_ENDS_BLOCK);
    if (!details.attributes && !details.convention) return;
    Extra *extra = ir_edit_extra(r->m, v);
    extra->call_attributes = details.attributes;
    extra->calling_convention = details.convention;
}

static MdId take_optional_node(const Reader *r, Record *record) {
    uint64_t number = take(record);
    return number ? node_at(r, record, number - 1) : 0;
}

static void read_location(Body *body, Record *record) {
    Reader *r = body->r;
    if (!r->instructions.count) refuse(record, "a debug location follows no instruction");
    Value v = VEC_LAST(&r->instructions);
    Extra *extra = ir_edit_extra(r->m, v);
    if (record->code == CODE_SAME_LOCATION) {
        extra->location = ir_extra(r->m, body->last_located)->location;
        return;
    }
    extra->location.line = (uint32_t)take(record);
    extra->location.column = (uint32_t)take(record);
    extra->location.scope = take_optional_node(r, record);
    extra->location.inlined_at = take_optional_node(r, record);
    body->last_located = v;
}

static void read_inner_block(Reader *r, const Record *place, BitBlock *inner) {
    switch (inner->id) {
    case BLOCK_CONSTANTS:
        if (r->instructions.count || r->awaited_count) refuse(place, "a function's constants must come first");
        read_constants(r, inner);
        break;
    case BLOCK_NAMES: read_names(r, inner); break;
    case BLOCK_METADATA: read_metadata(r, inner); break;
    case BLOCK_ATTACHMENTS: read_attachments(r, inner); break;
    case BLOCK_USE_ORDER: check_use_order(r, inner); break;
    default: refuse(place, "a function cannot hold a block of kind %u", inner->id);
    }
}

void read_function(Reader *r, BitBlock *block, Function *function) {
    uint32_t module_values = r->values.count;
    r->function = function;
    r->first_local_metadata = r->m->metadata.count;
    r->awaited = (IntMap){0};
    r->instructions.count = 0;
    for (uint32_t i = 0; i < ir_type(r->m, function->type)->count; i++)
        VEC_PUSH(r->m->arena, &r->values, (Slot){.id = function->first_parameter + i});

    Body body = {.r = r};
    Record record;
    BitBlock inner;
    for (Found found; (found = bits_next(block, &record, &inner)) != FOUND_END;) {
        if (found == FOUND_BLOCK)
            read_inner_block(r, &record, &inner);
        else if (record.code == CODE_BLOCK_COUNT)
            declare_blocks(r, &record, block);
        else if (record.code == CODE_LOCATION || record.code == CODE_SAME_LOCATION)
            read_location(&body, &record);
        else
            read_instruction(&body, &record);
    }
    if (!body.finished_blocks || body.finished_blocks != function->blocks.count)
        refuse(&record, "a block does not end in a terminator");
    if (r->awaited_count) refuse(&record, "a function uses a value that it never defines");
    r->values.count = module_values;
    r->function = NULL;
}

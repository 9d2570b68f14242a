/* Private, workgroup and constant data. DXIL's arrays have one dimension, so each scalar of an array's element gets a
 * flat array of its own. Workgroup vectors stay side by side instead, so that drivers can move them in one access and
 * a store to one component touches no other. */
#include "base/buffer.h"
#include "lower/memory.h"
#include "lower/scalar.h"

enum { MAX_WORKGROUP_BYTES = 32768 };

static bool is_shared(const Root *root) { return root->kind == ROOT_WORKGROUP || root->kind == ROOT_WORKGROUP_BYTES; }

/* Whether the parts of this place are neighbours in one strand, and not strands of their own. */
static bool parts_share_a_strand(const Place *place) {
    DataKind kind = place->type->kind;
    return kind == DATA_ARRAY || (kind == DATA_MATRIX && place->extent) ||
           (kind != DATA_SCALAR && is_shared(place->root));
}

void strand_step(Lower *l, Place *place, Value dynamic, uint32_t fixed) {
    const DataType *type = place->type;
    if (type->kind == DATA_STRUCT) {
        place->strand += type->members[fixed].first_strand;
    } else if (parts_share_a_strand(place)) {
        Sum *at = &place->offset;
        if (at->dynamic) at->dynamic = int_op(l->b, OP_MUL, at->dynamic, type->count);
        if (dynamic) at->dynamic = at->dynamic ? ir_add(l->b, at->dynamic, dynamic) : dynamic;
        at->fixed = at->fixed * type->count + fixed;
        place->extent = MAX(place->extent, 1) * type->count;
    } else if (dynamic) {
        place->choices[type->kind == DATA_VECTOR] =
            (Choice){dynamic, (uint8_t)type->count, (uint8_t)type->element->strands};
    } else {
        place->strand += fixed * type->element->strands;
    }
}

static TypeId stored_type(TypeId scalar) { return scalar == TY_I1 ? TY_I32 : scalar; }

static Global *add_global(Lower *l, const char *prefix, TypeId scalar, uint32_t extent, AddressSpace space) {
    Buffer name = {.arena = l->arena};
    buffer_text(&name, prefix);
    buffer_decimal(&name, l->m->globals.count);
    TypeId type = extent ? type_array(&l->m->types, scalar, extent) : scalar;
    Global *global = ir_add_global(l->m, buffer_to_str(&name), type, space);
    global->symbol.alignment = (uint8_t)encode_alignment(type_bits(scalar) / 8);
    return global;
}

static Value new_workgroup_strand(Lower *l, const Place *place, TypeId scalar) {
    l->workgroup_bytes += MAX(place->extent, 1) * (type_bits(scalar) / 8);
    if (l->workgroup_bytes > MAX_WORKGROUP_BYTES)
        job_fail(l->job, JOB_UNSUPPORTED, l->b->span,
                 "with '%.*s', workgroup variables take more than the %d bytes that Direct3D 12 has",
                 STR_ARG(place->root->name), MAX_WORKGROUP_BYTES);
    Global *global = add_global(l, "shared", scalar, place->extent, SPACE_GROUPSHARED);
    global->initialiser = ir_undef(l->m, global->type);
    return global->symbol.value;
}

static const DataMember *member_with_strand(const DataType *type, uint32_t strand) {
    uint32_t low = 0, high = type->count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(type->members[middle].first_strand <= strand ? &low : &high) = middle;
    }
    return &type->members[low];
}

/* Appends the literals of one strand to `out`, and returns the new end. */
static Value *gather(const DataType *type, const Value *literals, uint32_t strand, bool in_array, Value *out) {
    if (type->kind == DATA_STRUCT) {
        const DataMember *member = member_with_strand(type, strand);
        return gather(member->type, literals + member->first_scalar, strand - member->first_strand, in_array, out);
    }
    if (type->kind == DATA_ARRAY || (type->kind == DATA_MATRIX && in_array)) {
        for (uint32_t i = 0; i < type->count; i++)
            out = gather(type->element, literals + data_first_scalar(type, i), strand, true, out);
        return out;
    }
    *out = literals[strand];
    return out + 1;
}

/* A table, or the one literal that fills it. */
static Value new_constant_strand(Lower *l, const Place *place, uint32_t strand, TypeId scalar) {
    if (!place->root->literals) return ir_zero(l->m, place->type->scalar);
    lower_count_scalars(l, place->extent);
    Value *entries = NEW_UNINITIALISED(l->arena, Value, MAX(place->extent, 1));
    uint32_t count = (uint32_t)(gather(place->root->type, place->root->literals, strand, false, entries) - entries);
    if (!memcmp(entries, entries + 1, (count - 1) * sizeof *entries)) return entries[0];
    for (uint32_t i = 0; i < count; i++) entries[i] = ir_const(l->m, scalar, ir_bits(l->m, entries[i]));
    Global *global = add_global(l, "table", scalar, count, SPACE_PRIVATE);
    global->initialiser = ir_aggregate(l->m, global->type, entries, count);
    global->constant = global->symbol.unnamed_address = true;
    global->symbol.linkage = LINKAGE_INTERNAL;
    return global->symbol.value;
}

static bool is_variable(const Place *place) { return place->root->kind == ROOT_PRIVATE && !place->extent; }

static uint32_t new_strand(Lower *l, const Place *place, uint32_t strand) {
    TypeId scalar = stored_type(place->type->scalar);
    if (is_variable(place)) return ir_new_var(l->b, place->type->scalar);
    if (place->root->kind == ROOT_CONSTANT) return new_constant_strand(l, place, strand, scalar);
    if (is_shared(place->root)) return new_workgroup_strand(l, place, scalar);
    return ir_alloca(l->b, type_array(&l->m->types, scalar, place->extent));
}

static uint32_t find_strand(Lower *l, const Place *place, uint32_t strand) {
    uint32_t *slot = &place->root->strands[strand];
    return *slot ? *slot : (*slot = new_strand(l, place, strand));
}

static Value address_in(Lower *l, const Place *place, Value strand) {
    return place->extent ? ir_element(l->b, strand, sum_value(l, place->offset)) : strand;
}

Value strand_address(Lower *l, const Place *place) {
    if (!ir_reachable(l->b)) return ir_undef(l->m, type_pointer(&l->m->types, place->type->scalar, SPACE_GROUPSHARED));
    return address_in(l, place, find_strand(l, place, place->strand));
}

static Value read_one(Lower *l, const Place *place, uint32_t strand) {
    uint32_t found = find_strand(l, place, strand);
    if (is_variable(place)) return ir_read(l->b, found);
    if (ir_is_const(l->m, found)) return found;
    Value stored = ir_load(l->b, address_in(l, place, found));
    return place->type->scalar == TY_I1 ? int_test(l->b, ICMP_NE, stored, 0) : stored;
}

static void write_one(Lower *l, const Place *place, uint32_t strand, Value scalar) {
    uint32_t found = find_strand(l, place, strand);
    if (is_variable(place)) {
        ir_write(l->b, found, scalar);
        return;
    }
    if (place->type->scalar == TY_I1) scalar = ir_cast(l->b, OP_ZEXT, scalar, TY_I32);
    ir_store(l->b, address_in(l, place, found), scalar);
}

static Value read_chosen(Lower *l, const Place *place, uint32_t strand, unsigned level) {
    while (level < COUNT(place->choices) && !place->choices[level].index) level++;
    if (level == COUNT(place->choices)) return read_one(l, place, strand);
    Choice choice = place->choices[level];
    Value candidates[4];
    for (uint32_t i = 0; i < choice.count; i++)
        candidates[i] = read_chosen(l, place, strand + i * choice.step, level + 1);
    return select_among(l, choice.index, candidates, choice.count);
}

/* `condition` is 0 for always. */
static void write_chosen(Lower *l, const Place *place, uint32_t strand, unsigned level, Value condition, Value scalar) {
    while (level < COUNT(place->choices) && !place->choices[level].index) level++;
    if (level == COUNT(place->choices)) {
        if (condition) scalar = ir_select(l->b, condition, scalar, read_one(l, place, strand));
        write_one(l, place, strand, scalar);
        return;
    }
    Choice choice = place->choices[level];
    for (uint32_t i = 0; i < choice.count; i++) {
        Value chosen = int_test(l->b, i + 1 < choice.count ? ICMP_EQ : ICMP_UGE, choice.index, i);
        if (condition) chosen = ir_and(l->b, condition, chosen);
        write_chosen(l, place, strand + i * choice.step, level + 1, chosen, scalar);
    }
}

void strand_read(Lower *l, const Place *place, Value *out) {
    const DataType *type = place->type;
    if (!ir_reachable(l->b)) { /* an array made here would be a placeholder */
        for (uint32_t i = 0; i < type->scalars; i++) out[i] = ir_zero(l->m, type->scalar);
    } else if (!parts_share_a_strand(place)) {
        for (uint32_t i = 0; i < type->scalars; i++) out[i] = read_chosen(l, place, place->strand + i, 0);
    } else {
        for (uint32_t i = 0; i < type->count; i++) {
            Place part = *place;
            place_part(l, &part, i);
            strand_read(l, &part, out + data_first_scalar(type, i));
        }
    }
}

void strand_write(Lower *l, const Place *place, const Value *scalars) {
    const DataType *type = place->type;
    if (!ir_reachable(l->b)) return;
    if (!parts_share_a_strand(place)) {
        for (uint32_t i = 0; i < type->scalars; i++) write_chosen(l, place, place->strand + i, 0, 0, scalars[i]);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        Place part = *place;
        place_part(l, &part, i);
        strand_write(l, &part, scalars + data_first_scalar(type, i));
    }
}

#include "lower/memory.h"

enum {
    MAX_SELECTED_ELEMENTS = 4, /* a longer array is indexed in memory */
    MAX_UNPACKED_SCALARS = 1 << 16,
    MAX_LITERAL_SCALARS = 1 << 20,
    SCALARS_LOOKED_AT_PER_STEP = 16, /* looking costs far less than computing */
};

Val val_splat(Lower *l, const DataType *type, Value scalar) {
    Value *scalars;
    Val v = val_new(l, type, &scalars);
    for (uint32_t i = 0; i < type->scalars; i++) scalars[i] = scalar;
    return v;
}

static const Place *kept(Lower *l, Place place) { return COPY_ARRAY(l->arena, Place, &place, 1); }

Val val_zero(Lower *l, const DataType *type) {
    if (type->scalars <= MAX_LOOSE_SCALARS && type->scalar) return val_splat(l, type, ir_zero(l->m, type->scalar));
    if (type->scalars > MAX_LOOSE_SCALARS) return (Val){type, NULL, kept(l, place_constant(l, type, NULL))};
    Value *scalars;
    Val v = val_new(l, type, &scalars);
    for (uint32_t i = 0; i < type->count && type->scalars; i++) {
        Val part = val_zero(l, data_part(type, i));
        assert(part.at); /* it is no larger than the whole */
        memcpy(scalars + data_first_scalar(type, i), part.at, part.type->scalars * sizeof(Value));
    }
    return v;
}

bool val_is_literal(Lower *l, Val v) {
    if (v.at && v.type->scalars > MAX_LOOSE_SCALARS) {
        if (lower_table_of(l, v.type, v.at)) return true;
        lower_count_scalars(l, v.type->scalars / SCALARS_LOOKED_AT_PER_STEP);
    }
    for (uint32_t i = 0; v.at && i < v.type->scalars; i++)
        if (!ir_is_const(l->m, v.at[i])) return false;
    return v.at;
}

/* Values that nest copies of one another would otherwise double in size with each line of the source. */
static bool can_be_loose(Lower *l, const DataType *type, const Val *parts, uint32_t count) {
    if (type->scalars <= MAX_LOOSE_SCALARS) return true;
    bool in_proportion = type->scalars / 16 <= count;
    for (uint32_t i = 0; i < count; i++)
        if (!parts[i].at || (!in_proportion && (type->scalars > MAX_LITERAL_SCALARS || !val_is_literal(l, parts[i]))))
            return false;
    return true;
}

static Val frozen_value(Lower *l, Place variable) {
    variable.root->frozen = true;
    return (Val){variable.type, NULL, kept(l, variable)};
}

Val val_compose(Lower *l, const DataType *type, const Val *parts, uint32_t count) {
    if (can_be_loose(l, type, parts, count)) {
        Value *scalars;
        Val v = val_new(l, type, &scalars);
        for (uint32_t i = 0; i < count; scalars += parts[i++].type->scalars)
            memcpy(scalars, val_scalars(l, parts[i]), parts[i].type->scalars * sizeof(Value));
        return v;
    }
    Place whole = place_variable(l, type);
    for (uint32_t i = 0; i < count; i++) {
        Place part = whole;
        place_part(l, &part, i);
        place_store(l, &part, parts[i]);
    }
    return frozen_value(l, whole);
}

Val val_part(Lower *l, Val whole, uint32_t index) {
    const DataType *type = data_part(whole.type, index);
    Val part = {type, whole.at ? whole.at + data_first_scalar(whole.type, index) : NULL, NULL};
    if (part.at && !(whole.home && type->has_array)) return part;
    Place place = *whole.home;
    place_part(l, &place, index);
    if (!part.at) return place_load(l, &place);
    part.home = kept(l, place);
    return part;
}

static bool has_long_array(const DataType *type) {
    if (!type->has_array) return false;
    if (type->scalars > MAX_LOOSE_SCALARS) return true;
    if (type->kind == DATA_ARRAY) return type->count > MAX_SELECTED_ELEMENTS || has_long_array(type->element);
    for (uint32_t i = 0; i < type->count; i++)
        if (has_long_array(type->members[i].type)) return true;
    return false;
}

Val val_keep(Lower *l, Val v) {
    if (v.home || v.type->kind <= DATA_MATRIX) return v;
    if (val_is_literal(l, v)) {
        v.home = kept(l, place_constant(l, v.type, v.at));
    } else if (has_long_array(v.type)) {
        Place variable = place_variable(l, v.type);
        place_store(l, &variable, v);
        v.home = frozen_value(l, variable).home;
    }
    return v;
}

static Val select_element(Lower *l, Val whole, Value index) {
    Value *scalars;
    Val element = val_new(l, whole.type->element, &scalars);
    for (uint32_t i = 0; i < element.type->scalars; i++) {
        Value candidates[MAX_SELECTED_ELEMENTS];
        for (uint32_t k = 0; k < whole.type->count; k++) candidates[k] = whole.at[data_first_scalar(whole.type, k) + i];
        scalars[i] = select_among(l, index, candidates, whole.type->count);
    }
    return element;
}

Val val_element(Lower *l, Val whole, Value index) {
    if (ir_is_const(l->m, index)) return val_part(l, whole, (uint32_t)MIN(ir_bits(l->m, index), whole.type->count - 1));
    whole = val_keep(l, whole);
    if (!whole.home) return select_element(l, whole, index);
    Place element = *whole.home;
    place_element(l, &element, index);
    return place_load(l, &element);
}

Val val_with_part(Lower *l, Val whole, const uint32_t *path, uint32_t depth, Val part) {
    if (whole.type->scalars > MAX_LOOSE_SCALARS) {
        Place copy = place_variable(l, whole.type), inner = copy;
        place_store(l, &copy, whole);
        for (uint32_t i = 0; i < depth; i++) place_part(l, &inner, path[i]);
        place_store(l, &inner, part);
        return frozen_value(l, copy);
    }
    const DataType *type = whole.type;
    Value *scalars = COPY_ARRAY(l->arena, Value, val_scalars(l, whole), type->scalars);
    uint32_t first = 0;
    for (uint32_t i = 0; i < depth; type = data_part(type, path[i++])) first += data_first_scalar(type, path[i]);
    memcpy(scalars + first, val_scalars(l, part), type->scalars * sizeof(Value));
    return (Val){whole.type, scalars, NULL};
}

const Value *val_scalars(Lower *l, Val v) {
    if (v.at) return v.at;
    if (v.type->scalars > MAX_UNPACKED_SCALARS)
        job_fail(l->job, JOB_BAD_INPUT, l->b->span, "a value of more than %d numbers is past the limit here",
                 MAX_UNPACKED_SCALARS);
    Value *scalars = NEW_UNINITIALISED(l->arena, Value, v.type->scalars);
    place_read(l, v.home, scalars);
    return scalars;
}

static Val select_large(Lower *l, Value condition, Val if_true, Val if_false) {
    Place result = place_variable(l, if_true.type);
    place_store(l, &result, if_false);
    BlockId after = lower_begin_if(l, condition);
    place_store(l, &result, if_true);
    ir_start_block(l->b, after);
    return frozen_value(l, result);
}

Val val_select(Lower *l, Val condition, Val if_true, Val if_false) {
    if (if_true.type->scalars > MAX_LOOSE_SCALARS) return select_large(l, condition.at[0], if_true, if_false);
    const Value *x = val_scalars(l, if_true);
    const Value *y = val_scalars(l, if_false);
    Value *scalars;
    Val v = val_new(l, if_true.type, &scalars);
    for (uint32_t i = 0; i < v.type->scalars; i++)
        scalars[i] = ir_select(l->b, condition.at[condition.type->count > 1 ? i : 0], x[i], y[i]);
    return v;
}

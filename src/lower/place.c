#include "lower/memory.h"
#include "lower/scalar.h"

Value sum_value(Lower *l, Sum sum) {
    if (!sum.dynamic) return ir_i32(l->m, sum.fixed);
    return sum.fixed ? int_op(l->b, OP_ADD, sum.dynamic, sum.fixed) : sum.dynamic;
}

Value select_among(Lower *l, Value index, const Value *candidates, uint32_t count) {
    Value chosen = candidates[count - 1];
    for (uint32_t i = count - 1; i-- > 0;)
        if (candidates[i] != chosen) chosen = ir_select(l->b, int_test(l->b, ICMP_EQ, index, i), candidates[i], chosen);
    return chosen;
}

static Place new_root(Lower *l, RootKind kind, const DataType *type) {
    Root *root = NEW_UNINITIALISED(l->arena, Root, 1);
    *root = (Root){.kind = kind, .type = type, .clamped = l->safety & SAFE_INDICES};
    return (Place){.root = root, .type = type};
}

static Place new_stranded_root(Lower *l, RootKind kind, const DataType *type) {
    if (kind != ROOT_CONSTANT && type->scalars > MAX_VARIABLE_SCALARS)
        job_fail(l->job, JOB_BAD_INPUT, l->b->span, "a variable or value of more than %d numbers is past the limit",
                 MAX_VARIABLE_SCALARS);
    lower_count_scalars(l, type->strands);
    Place place = new_root(l, kind, type);
    place.root->strands = NEW_ARRAY(l->arena, uint32_t, type->strands);
    return place;
}

Place place_variable(Lower *l, const DataType *type) { return new_stranded_root(l, ROOT_PRIVATE, type); }

Place place_workgroup(Lower *l, const DataType *type, Str name) {
    Place place = new_stranded_root(l, ROOT_WORKGROUP, type);
    place.root->name = name;
    return place;
}

Place place_workgroup_bytes(Lower *l, uint32_t size, Str name) {
    const DataType *words = data_array(l->arena, data_scalar(COMP_U32), size / 4 + (size % 4 != 0), 4);
    Place place = place_workgroup(l, words, name);
    place.root->kind = ROOT_WORKGROUP_BYTES;
    place.unit = 4;
    place.end = ir_i32(l->m, size);
    return place;
}

Root *lower_table_of(const Lower *l, const DataType *type, const Value *literals) {
    uint32_t known = int_map_get(&l->table_index, (uintptr_t)literals);
    return known && l->tables.items[known - 1]->type == type ? l->tables.items[known - 1] : NULL;
}

Place place_constant(Lower *l, const DataType *type, const Value *literals) {
    Root *known = lower_table_of(l, type, literals);
    if (known) return (Place){.root = known, .type = type};
    Place place = new_stranded_root(l, ROOT_CONSTANT, type);
    place.root->literals = literals;
    place.root->frozen = true;
    if (!literals) return place;
    VEC_PUSH(l->arena, &l->tables, place.root);
    int_map_set(l->arena, &l->table_index, (uintptr_t)literals, l->tables.count);
    return place;
}

Place place_buffer(Lower *l, const DataType *type, Descriptor buffer) {
    uint32_t resource_class = lower_resolve(l, buffer.binding)->shape.resource_class;
    const Placement *placement = &buffer.binding->placement;
    uint32_t flags = placement->map->flags;
    Place place = new_root(l, resource_class == CLASS_CBV ? ROOT_UNIFORM : ROOT_STORAGE, type);
    place.root->buffer = buffer;
    place.root->frozen = resource_class != CLASS_UAV;
    place.root->clamped =
        flags & DXILC_BINDING_CLAMPED || (l->safety & SAFE_BUFFER_INDICES && !(flags & DXILC_BINDING_UNCLAMPED));
    place.offset.fixed = placement->start;
    place.unit = resource_class == CLASS_CBV ? 16 : 1;
    return place;
}

Place place_custom(Lower *l, const DataType *type, const RootAccess *access, void *user) {
    Place place = new_root(l, ROOT_CUSTOM, type);
    place.root->access = access;
    place.root->user = user;
    place.path = NULL;
    place.depth = 0;
    return place;
}

static void extend_path(Lower *l, Place *place, Value index) {
    Value *path = NEW_UNINITIALISED(l->arena, Value, place->depth + 1);
    if (place->depth) memcpy(path, place->path, place->depth * sizeof *path);
    path[place->depth++] = index;
    place->path = path;
}

static void step(Lower *l, Place *place, Value dynamic, uint32_t fixed) {
    if (root_has_bytes(place->root))
        buffer_step(l, place, dynamic, fixed);
    else if (place->root->kind == ROOT_CUSTOM)
        extend_path(l, place, dynamic ? dynamic : ir_i32(l->m, fixed));
    else
        strand_step(l, place, dynamic, fixed);
    place->type = data_part(place->type, fixed);
}

void place_part(Lower *l, Place *place, uint32_t index) { step(l, place, 0, index); }

static Value last_index(Lower *l, const Place *array) {
    if (array->type->count) return ir_i32(l->m, array->type->count - 1);
    if (array->root->last_index) return array->root->last_index;
    return buffer_last_index(l, array);
}

void place_measure(Lower *l, const Place *buffer) {
    Place last = *buffer;
    while (last.type->kind == DATA_STRUCT && last.type->count) place_part(l, &last, last.type->count - 1);
    if (last.type->kind == DATA_ARRAY && !last.type->count && last.root->clamped)
        last.root->last_index = last_index(l, &last);
}

/* Selects need no clamp: they take the last candidate for any index past it. */
static bool is_indexed_by_selects(const Place *place) {
    RootKind kind = place->root->kind;
    return (kind == ROOT_PRIVATE || kind == ROOT_CONSTANT) &&
           (place->type->kind == DATA_VECTOR || (place->type->kind == DATA_MATRIX && !place->extent));
}

void place_element(Lower *l, Place *place, Value index) {
    uint32_t count = place->type->count;
    index = lower_resize(l, index, TY_I32, false);
    if (ir_is_const(l->m, index)) {
        uint32_t literal = (uint32_t)ir_bits(l->m, index);
        if (count || !literal || !place->root->clamped) {
            step(l, place, 0, MIN(literal, count - 1));
            return;
        }
    }
    if (place->root->clamped && !is_indexed_by_selects(place))
        index = ir_dx2(l->b, DX_UMin, index, last_index(l, place));
    if (ir_is_const(l->m, index))
        step(l, place, 0, (uint32_t)ir_bits(l->m, index));
    else
        step(l, place, index, 0);
}

static bool is_numeric(const DataType *type) { return type->kind <= DATA_MATRIX; }

void place_read(Lower *l, const Place *place, Value *out) {
    const DataType *type = place->type;
    if (root_has_bytes(place->root) && type->scalars <= MAX_LOOSE_SCALARS) {
        buffer_read(l, place, ~0u, out);
    } else if (place->root->kind != ROOT_CUSTOM && is_numeric(type)) {
        strand_read(l, place, out);
    } else if (type->kind == DATA_SCALAR) {
        *out = place->root->access->load(l, place);
    } else {
        for (uint32_t i = 0; i < type->count && type->scalars; i++) {
            Place part = *place;
            place_part(l, &part, i);
            place_read(l, &part, out + data_first_scalar(type, i));
        }
    }
}

static void place_write(Lower *l, const Place *place, const Value *scalars) {
    const DataType *type = place->type;
    if (root_has_bytes(place->root) && type->scalars <= MAX_LOOSE_SCALARS) {
        buffer_write(l, place, scalars);
    } else if (place->root->kind != ROOT_CUSTOM && is_numeric(type)) {
        strand_write(l, place, scalars);
    } else if (type->kind == DATA_SCALAR) {
        place->root->access->store(l, place, *scalars);
    } else {
        for (uint32_t i = 0; i < type->count && type->scalars; i++) {
            Place part = *place;
            place_part(l, &part, i);
            place_write(l, &part, scalars + data_first_scalar(type, i));
        }
    }
}

static Val value_at(Lower *l, const Place *place) {
    return (Val){place->type, NULL, COPY_ARRAY(l->arena, Place, place, 1)};
}

Val place_load(Lower *l, const Place *place) {
    const DataType *type = place->type;
    bool large = type->scalars > MAX_LOOSE_SCALARS;
    if (place->root->frozen && (large || type->has_array)) return value_at(l, place);
    if (large) {
        Place snapshot = place_variable(l, type);
        place_copy(l, &snapshot, place);
        snapshot.root->frozen = true;
        return value_at(l, &snapshot);
    }
    Value *scalars;
    Val v = val_new(l, type, &scalars);
    place_read(l, place, scalars);
    return v;
}

Value place_load_scalar(Lower *l, const Place *place) {
    Value scalar;
    place_read(l, place, &scalar);
    return scalar;
}

void place_load_components(Lower *l, const Place *place, unsigned mask, Value out[4]) {
    if (root_has_bytes(place->root)) {
        buffer_read(l, place, mask, out);
        return;
    }
    for (uint32_t i = 0; mask >> i; i++) {
        if (!(mask >> i & 1)) continue;
        Place component = *place;
        place_part(l, &component, i);
        place_read(l, &component, &out[i]);
    }
}

void place_store(Lower *l, const Place *place, Val v) {
    if (!v.home && v.type->scalars > MAX_LOOSE_SCALARS && val_is_literal(l, v)) v = val_keep(l, v);
    if (v.home && (!v.at || v.type->scalars > MAX_LOOSE_SCALARS))
        place_copy(l, place, v.home);
    else
        place_write(l, place, v.at);
}

static void copy_small(Lower *l, const Place *to, const Place *from) {
    Value *scalars;
    val_new(l, to->type, &scalars);
    place_read(l, from, scalars);
    place_write(l, to, scalars);
}

static void copy_part(Lower *l, const Place *to, const Place *from, Value dynamic, uint32_t fixed) {
    Place to_part = *to, from_part = *from;
    step(l, &to_part, dynamic, fixed);
    step(l, &from_part, dynamic, fixed);
    place_copy(l, &to_part, &from_part);
}

void place_copy(Lower *l, const Place *to, const Place *from) {
    const DataType *type = to->type;
    if (!ir_reachable(l->b)) return;
    if (type->scalars <= MAX_LOOSE_SCALARS) {
        copy_small(l, to, from);
    } else if (type->kind == DATA_STRUCT || type->count == 1) {
        for (uint32_t i = 0; i < type->count; i++) copy_part(l, to, from, 0, i);
    } else {
        Value first = ir_i32(l->m, 0);
        Value end = ir_i32(l->m, type->count);
        CountedLoop loop = lower_begin_loop(l, first, end, ir_i32(l->m, 1));
        copy_part(l, to, from, loop.index, 0);
        lower_end_loop(l, &loop);
    }
}

/* Where a place lies in memory that is addressed in bytes, by the source's own offsets, and where that memory ends. */
#include "lower/memory.h"
#include "lower/scalar.h"

static void add_offset(Lower *l, Place *place, Value index, uint32_t stride) {
    if (!stride) return;
    l->has_unclamped_rows |= place->root->kind == ROOT_UNIFORM && !place->root->clamped;
    uint32_t unit = MIN(place->unit, stride & (0 - stride));
    Value *dynamic = &place->offset.dynamic;
    if (*dynamic && unit != place->unit) *dynamic = int_op(l->b, OP_MUL, *dynamic, place->unit / unit);
    if (stride != unit) index = int_op(l->b, OP_MUL, index, stride / unit);
    *dynamic = *dynamic ? ir_add(l->b, *dynamic, index) : index;
    place->unit = unit;
}

void buffer_step(Lower *l, Place *place, Value dynamic, uint32_t fixed) {
    if (dynamic) add_offset(l, place, dynamic, place->type->stride);
    place->offset.fixed += data_offset(place->type, fixed);
}

static const dxilc_binding *host_binding(const Root *root) { return root->buffer.binding->placement.map; }

Value buffer_host_offset(Lower *l, const Root *root) {
    const dxilc_binding *map = host_binding(root);
    return map->flags & DXILC_BINDING_DYNAMIC_OFFSET ? lower_dynamic_offset(l, root->buffer.binding) : 0;
}

Value buffer_address(Lower *l, const Place *place, uint32_t offset) {
    Sum address = {place->offset.dynamic, place->offset.fixed + offset};
    Value base = buffer_host_offset(l, place->root);
    if (base) address.dynamic = address.dynamic ? ir_add(l->b, address.dynamic, base) : base;
    return sum_value(l, address);
}

/* Sizes and views. */

static Value end_of(Lower *l, const Place *place) {
    if (place->end) return place->end;
    const dxilc_binding *map = host_binding(place->root);
    if (map->flags & DXILC_BINDING_DYNAMIC_LENGTH) return lower_dynamic_length(l, place->root->buffer.binding);
    if (place->root->kind == ROOT_UNIFORM)
        lower_unsupported(l, "the size of a uniform buffer that the host does not give");
    Value handle = lower_handle(l, place->root->buffer);
    Value size = ir_extract(l->b, IR_DX(l->b, DX_GetDimensions, TY_VOID, handle, 0), 0);
    Value base = buffer_host_offset(l, place->root);
    return base ? ir_sub(l->b, size, base) : size;
}

static Value byte_offset(Lower *l, const Place *place) {
    Sum offset = place->offset;
    if (offset.dynamic) offset.dynamic = int_op(l->b, OP_MUL, offset.dynamic, place->unit);
    return sum_value(l, offset);
}

Value place_bytes_left(Lower *l, const Place *place) {
    Value end = end_of(l, place);
    return ir_sub(l->b, end, byte_offset(l, place));
}

Value place_array_length(Lower *l, const Place *array) {
    if (!root_has_bytes(array->root)) lower_unsupported(l, "a runtime-sized array outside a buffer");
    return int_op(l->b, OP_UDIV, place_bytes_left(l, array), MAX(array->type->stride, 1));
}

/* Whether the array ends where its descriptor does. Past there, Direct3D 12 reads zero and drops writes. */
static bool ends_with_descriptor(const Place *array) {
    enum { HOST_BOUNDS = DXILC_BINDING_DYNAMIC_OFFSET | DXILC_BINDING_DYNAMIC_LENGTH | DXILC_BINDING_CLAMPED };
    return array->root->kind == ROOT_STORAGE && !array->end && !array->offset.dynamic &&
           !(host_binding(array->root)->flags & HOST_BOUNDS);
}

Value buffer_last_index(Lower *l, const Place *array) {
    if (!ends_with_descriptor(array)) return int_op(l->b, OP_ADD, place_array_length(l, array), -1);
    uint32_t before_wrapping = (UINT32_MAX - array->offset.fixed) / MAX(array->type->stride, 1);
    return ir_i32(l->m, MAX(before_wrapping, 1) - 1);
}

void place_limit(Lower *l, Place *place, uint32_t size) {
    place->end = place->end ? int_dx(l->b, DX_UMin, place->end, size) : ir_i32(l->m, size);
}

void place_view(Lower *l, Place *place, const DataType *type, Value offset, uint32_t alignment, Value size) {
    Builder *b = l->b;
    place->root->viewed = true;
    Value end = place->root->clamped ? end_of(l, place) : 0;
    if (end) {
        Value room = int_op(b, OP_SUB, int_dx(b, DX_UMax, end, type->size), type->size);
        offset = ir_dx2(b, DX_UMin, offset, room);
    }
    Value index = int_op(b, OP_LSHR, offset, lowest_bit(alignment));
    if (ir_is_const(l->m, index))
        place->offset.fixed += (uint32_t)ir_bits(l->m, index) * alignment;
    else
        add_offset(l, place, index, alignment);
    place->type = type;
    if (!size) return;
    Value start = byte_offset(l, place);
    if (end) {
        size = int_dx(b, DX_UMax, size, type->size);
        size = ir_dx2(b, DX_UMin, size, ir_sub(b, end, start));
    }
    place->end = ir_add(b, start, size);
}

static uint32_t last_row(Resource *buffer, uint32_t row) {
    (void)row;
    return (buffer->shape.size - 1) / ROW_BYTES;
}

void buffer_settle_rows(Lower *l) { shader_settle_literal_rows(l->shader, last_row); }

#include "lower/memory.h"
#include "lower/texture.h"

/* A groupshared pointer, or 0 for a place in a storage buffer. */
static Value shared_address(Lower *l, const Place *place) {
    const Root *root = place->root;
    if (root->kind == ROOT_STORAGE) return 0;
    if (root->kind == ROOT_WORKGROUP) return strand_address(l, place);
    if (root->kind == ROOT_CUSTOM && root->access->address) return root->access->address(l, place);
    lower_unsupported(l, "an atomic operation outside storage and workgroup memory");
}

Value place_atomic(Lower *l, const Place *place, RmwOp op, Value operand) {
    Value pointer = shared_address(l, place);
    if (pointer && data_is_float(place->type))
        pointer = ir_bitcast(l->b, pointer, type_pointer(&l->m->types, ir_type_of(l->m, operand), SPACE_GROUPSHARED));
    if (pointer && op == RMW_SUB) return ir_atomic_rmw(l->b, RMW_ADD, pointer, ir_negate(l->b, operand));
    if (pointer) return ir_atomic_rmw(l->b, op, pointer, operand);
    Value handle = lower_handle(l, place->root->buffer);
    return lower_resource_atomic(l, handle, (Value[3]){buffer_address(l, place, 0)}, op, operand);
}

Value place_compare_exchange(Lower *l, const Place *place, Value expected, Value replacement) {
    Value pointer = shared_address(l, place);
    if (pointer) return ir_compare_exchange(l->b, pointer, expected, replacement);
    Value handle = lower_handle(l, place->root->buffer);
    Value address = buffer_address(l, place, 0);
    return IR_DX(l->b, DX_AtomicCompareExchange, place->type->scalar, handle, address, 0, 0, expected, replacement);
}

/* DXIL has no atomic load, and a driver may reuse a plain one. Memory that nothing writes needs none. */
Value place_atomic_load(Lower *l, const Place *place) {
    if (place->root->frozen) return place_load_scalar(l, place);
    return place_atomic(l, place, RMW_OR, ir_zero(l->m, place->type->scalar));
}

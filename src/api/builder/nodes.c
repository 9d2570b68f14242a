/* The nodes of a work graph: their ports, and the annotations that tell a handle's port. */
#include "api/builder/state.h"

enum { MAX_OUTPUTS = 1024, ALL_PORT_FLAGS = 2 * DXILC_PORT_SPARSE - 1 };

static void describe_grid(dxilc_builder *b, NodePort *port, TypeId record, uint32_t member) {
    require_range(b, member, 1, ir_type(b->m, record)->count, "grid_member");
    TypeId type = type_member(&b->m->types, record, member - 1);
    IrType grid = *ir_type(b->m, type);
    TypeId component = type_is_scalar(type) ? type : grid.element;
    port->grid_offset = shader_member_offset(b->shader, record, member - 1);
    port->grid_component_type = component == TY_I16 ? COMP_U16 : COMP_U32;
    port->grid_components = type_is_scalar(type) ? 1 : grid.count;
    if ((component != TY_I16 && component != TY_I32) || port->grid_components > 3)
        MISUSE(b, "a dispatch grid has one to three i16 or i32, and cannot be %s", type_text(b, type));
}

static NodePort describe_port(dxilc_builder *b, const dxilc_node_port *desc, uint32_t flags) {
    require_range(b, desc->flags, 0, ALL_PORT_FLAGS, "a port's flags");
    TypeId record = desc->record ? struct_type_of_id(b, desc->record, "a port's record") : TY_NONE;
    VEC_PUSH(b->m->arena, &b->records, record);
    NodePort port = {.flags = flags, .max_records = desc->max_records};
    if (desc->flags & DXILC_PORT_TRACKS_SHARING) port.flags |= NODE_IO_TRACK_SHARING;
    if (!record) return port;
    port.record_size = shader_type_size(b->shader, record);
    port.record_alignment = alignment_of(b, record);
    if (desc->grid_member) describe_grid(b, &port, record, desc->grid_member);
    return port;
}

static NodePort describe_input(dxilc_builder *b, const dxilc_node_port *desc, uint32_t launch) {
    uint32_t flags = launch == LAUNCH_THREAD       ? NODE_IO_THREAD
                     : launch == LAUNCH_COALESCING ? NODE_IO_GROUP
                                                   : NODE_IO_DISPATCH;
    if (desc->flags & DXILC_PORT_WRITABLE) flags |= NODE_IO_READ_WRITE;
    if (desc->flags & DXILC_PORT_COHERENT) flags |= NODE_IO_GLOBALLY_COHERENT;
    return describe_port(b, desc, NODE_IO_INPUT | (desc->record ? flags : NODE_IO_EMPTY));
}

static NodePort describe_output(dxilc_builder *b, const dxilc_node_port *desc, uint32_t output_count) {
    uint32_t flags = NODE_IO_OUTPUT | (desc->record ? NODE_IO_READ_WRITE : NODE_IO_EMPTY);
    NodePort port = describe_port(b, desc, flags | (desc->array_size ? NODE_IO_ARRAY : 0));
    require_range(b, desc->shares_records_with, 0, output_count, "shares_records_with");
    port.shares_records_with = desc->shares_records_with;
    port.array_size = desc->array_size;
    port.allow_sparse = desc->flags & DXILC_PORT_SPARSE;
    port.output = (NodeId){required_name(b, desc->node, "an output's node"), desc->node_index};
    return port;
}

static void copy_grid(uint32_t to[3], const uint32_t from[3]) {
    for (int axis = 0; axis < 3 && has_extent(from); axis++) to[axis] = MAX(from[axis], 1);
}

void declare_node(dxilc_builder *b, const dxilc_node_desc *desc) {
    require_pointer(b, desc, "the entry point's node");
    require_range(b, desc->launch, LAUNCH_BROADCASTING, LAUNCH_THREAD, "the launch");
    require_list(b, desc->outputs, desc->output_count, MAX_OUTPUTS, "outputs");
    NodeState *node = b->entry->node;
    node->launch = desc->launch;
    node->is_program_entry = desc->is_program_entry;
    node->id = (NodeId){desc->name ? required_name(b, desc->name, "the node's name") : b->entry->name, desc->index};
    node->shares_input_of = (NodeId){copied_name(b, desc->shares_input_of), desc->shared_index};
    node->local_root_table = desc->local_root_table;
    node->max_recursion = desc->max_recursion;
    copy_grid(node->grid, desc->grid);
    copy_grid(node->max_grid, desc->max_grid);
    b->records.count = 0;
    VEC_PUSH(b->m->arena, &node->inputs, describe_input(b, &desc->input, desc->launch));
    for (size_t i = 0; i < desc->output_count; i++)
        VEC_PUSH(b->m->arena, &node->outputs, describe_output(b, &desc->outputs[i], (uint32_t)desc->output_count));
}

static uint32_t constant_below(dxilc_builder *b, dxilc_value id, TypeId type, uint32_t limit, const char *what) {
    Value v = value_of(b, id, type, what);
    if (!ir_is_const(b->m, v) || ir_bits(b->m, v) >= limit) MISUSE(b, "%s must be a constant below %u", what, limit);
    return (uint32_t)ir_bits(b->m, v);
}

/* An index into dxilc_builder.records. */
static uint32_t port_of_result(dxilc_builder *b, DxOp op, dxilc_value first_operand) {
    const NodeState *node = b->entry->node;
    if (op == DX_CreateNodeInputRecordHandle) return constant_below(b, first_operand, TY_I32, 1, "the input's index");
    if (op == DX_CreateNodeOutputHandle)
        return 1 + constant_below(b, first_operand, TY_I32, node->outputs.count, "the output's index");
    return item_of(b, first_operand, ID_VALUE, "the node handle").port;
}

dxilc_value give_node_handle(dxilc_builder *b, DxOp op, Value handle, const dxilc_value *operands) {
    const NodeState *node = b->entry->node;
    uint32_t index = port_of_result(b, op, operands[0]);
    const NodePort *port = index ? &node->outputs.items[index - 1] : &node->inputs.items[0];
    uint32_t flags = op == DX_CreateNodeOutputHandle ? port->flags : port->flags & ~NODE_IO_ARRAY;
    if (op == DX_IndexNodeHandle && !port->array_size) MISUSE(b, "IndexNodeHandle needs an array of outputs");
    if (op == DX_AllocateNodeOutputRecords)
        flags |= constant_below(b, operands[2], TY_I1, 2, "whether it is per thread") ? NODE_IO_THREAD : NODE_IO_GROUP;
    bool is_record = dx_signature(op)[0] == 'M';
    Value fields[2] = {ir_i32(b->m, flags)};
    fields[1] = ir_i32(b->m, port->record_size);
    Value info = ir_aggregate(b->m, dx_letter_type(b->m, is_record ? 'm' : 'n', TY_VOID), fields, 2);
    DxOp annotate = is_record ? DX_AnnotateNodeRecordHandle : DX_AnnotateNodeHandle;
    dxilc_value id = give_value(b, IR_DX(b->ir, annotate, TY_VOID, handle, info));
    VEC_LAST(&b->items).port = index;
    return id;
}

/* The rules for calls of dx.op functions. Operands count from 1, since 0 is the opcode. */
#ifndef DXILC_VALIDATE_OPERATIONS_H
#define DXILC_VALIDATE_OPERATIONS_H

#include "validate/validator.h"

/* A call whose operands have the number and types that its operation asks for. */
typedef struct {
    const Inst *inst;
    DxOp op;
    TypeId overload;
    /* What operands 1 and 2 give access to, where they are handles. An unknown one has a class that is none. */
    ResourceShape resource, sampler;
} Call;

/* operations.c */
void check_operation(Validator *v, const Inst *inst);
void report_bad_opcode(Validator *v, const Inst *call); /* for a call of a dx.op function that is not an OP_DX */
void require_model(Validator *v, uint32_t model, const char *feature);
bool require_literal(Validator *v, const Call *call, uint32_t i, const char *what);
void check_operand_below(Validator *v, const Call *call, uint32_t i, const char *what, uint32_t limit); /* if literal */

/* handles.c */
ResourceShape shape_of_handle(Validator *v, Value handle);
void check_handle_operands(Validator *v, Call *call, unsigned operands);
void check_handle_creation(Validator *v, const Call *call);

/* texture_operations.c */
void check_sample(Validator *v, const Call *call);
void check_gather(Validator *v, const Call *call);
void check_level_query(Validator *v, const Call *call);
void check_texture_load(Validator *v, const Call *call);
void check_texture_store(Validator *v, const Call *call);
void check_dimensions_query(Validator *v, const Call *call);
void check_dimension_use(Validator *v, Value dimensions, uint32_t member);

/* buffer_operations.c */
void check_buffer_load(Validator *v, const Call *call);
void check_buffer_store(Validator *v, const Call *call);
void check_constant_load(Validator *v, const Call *call);
void check_counter_update(Validator *v, const Call *call);
void check_resource_atomic(Validator *v, const Call *call);
void check_status_test(Validator *v, const Call *call);
void check_is_readable(Validator *v, const Call *call);
void check_is_writable(Validator *v, const Call *call);
void check_stored_values(Validator *v, const Call *call, uint32_t first, bool is_typed); /* four, then their mask */

/* signature_operations.c */
void check_signature_operation(Validator *v, const Call *call);

/* group_operations.c */
void check_barrier(Validator *v, const Call *call);
void check_thread_id(Validator *v, const Call *call);
void note_mesh_operation(Validator *v, const Call *call);

/* ray_operations.c */
void check_ray_query_flags(Validator *v, const Call *call);
void check_hit_object_operation(Validator *v, const Call *call);

#endif

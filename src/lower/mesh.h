/* Task and mesh shaders. DXIL wants one call that dispatches, which every path reaches, and one that sets the counts,
 * which comes before every output. */
#ifndef DXILC_LOWER_MESH_H
#define DXILC_LOWER_MESH_H

#include "lower/place.h"

/* Sets Entry.mesh. Fails the job at `span` if Direct3D 12 allows no such mesh. */
void lower_set_mesh_state(Lower *l, MeshState mesh, Span span);

/* What a task shader writes and a mesh shader reads. Call it at most once, in the entry block. */
Place place_task_payload(Lower *l, const DataType *type);

/* Call it once, last. `payload` may be NULL. */
void lower_dispatch_mesh(Lower *l, const Value counts[3], const Place *payload);

/* These keep the counts and the corners within Entry.mesh's maxima under SAFE_INDICES. `indices` has two or three i32,
 * by the topology. */
void lower_mesh_counts(Lower *l, Value vertex_count, Value primitive_count);
void lower_mesh_indices(Lower *l, Value primitive, const Value *indices);

/* Writes the outputs of one vertex or primitive, with lower_write. */
typedef void MeshWriter(Lower *l, void *user, Value index);

/* Ends a mesh shader that kept its outputs in workgroup memory: sets the counts, cut to Entry.mesh's maxima, and shares
 * the copying among the invocations. Wait at a barrier before loading the counts. */
void lower_copy_out_mesh(Lower *l, Value vertex_count, Value primitive_count, MeshWriter *write_vertex,
                         MeshWriter *write_primitive, void *user);

/* Whether a finished function sets the counts at most once, before every output, as DXIL demands. */
bool mesh_counts_come_first(const Module *m, const Function *function);

#endif

/* The contents of the container parts that describe a finished or read module, as its validator version has them. */
#ifndef DXILC_SHADER_PARTS_H
#define DXILC_SHADER_PARTS_H

#include "shader/shader.h"

/* SFI0. */
Bytes write_feature_part(const Shader *shader);

/* ISG1, OSG1 or PSG1. Not for a library. */
Bytes write_signature_part(const Shader *shader, SigKind kind);

/* Whether `given` has the records that we wrote, in an order that DXC may give them on another platform. */
bool is_reordered_signature_part(Bytes given, Bytes written);

/* The same part read back, as one element for each row, with `usage_mask` set for inputs only. Fails the job if the
 * part is damaged. */
Signature read_signature_part(Job *job, Bytes part);

/* A component type in the numbering of these parts and of PSV0. */
uint32_t part_component_type(const Shader *shader, uint32_t type);

/* PSV0. Not for a library. */
Bytes write_pipeline_part(Shader *shader);

/* Whether dx.viewIdState, which PSV0 repeats, holds all that its counts claim. */
bool dependence_is_whole(const Shader *shader);

/* Whether a pixel shader's inputs make it run once for each sample, as PSV0 records. */
bool runs_for_each_sample(const Signature *inputs);

/* RDAT, of a library. */
Bytes write_runtime_part(Shader *shader);

/* A container keeps its subobjects in RDAT alone. This puts them in shader->subobjects, and returns false if the part
 * is damaged. */
bool read_runtime_subobjects(Shader *shader, Bytes part);

#endif

/* Shaders in finished containers, from any compiler. Each function fails the job if what it reads is damaged. */
#ifndef DXILC_SHADER_CONTAINERS_H
#define DXILC_SHADER_CONTAINERS_H

#include "container/container.h"
#include "shader/shader.h"

/* Whether a DXIL, ILDB or STAT part holds a module. A STAT part may hold DXBC's statistics instead. */
bool part_is_program(const Part *part);

Module *module_from_part(Job *job, const Container *container, const Part *part);
Shader *shader_from_part(Job *job, const Container *container, const Part *part);

/* The DXIL part's, with the container's root signature and subobjects. */
Shader *shader_from_container(Job *job, const Container *container);

/* Whether the options can move a resource that has a register already. */
bool options_rebind(const struct dxilc_options *options);

/* Moves resources as the options' bindings say, in any metadata and in the instructions that create handles. */
void shader_rebind(Shader *shader, const struct dxilc_options *options);

typedef struct LinkedStage {
    const char *name;
    Container container;
    Shader *shader;
} LinkedStage;

bool stage_can_follow(Stage stage, Stage before);

/* Reports each reason why Direct3D 12 would refuse these shaders as one pipeline. */
void check_linkage(Job *job, const LinkedStage *stages, uint32_t count);

#endif

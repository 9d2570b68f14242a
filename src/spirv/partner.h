/* A neighbouring stage, which supplies what SPIR-V leaves to it and DXIL wants in this one. */
#ifndef DXILC_SPIRV_PARTNER_H
#define DXILC_SPIRV_PARTNER_H

#include "spirv/stages.h"

typedef struct {
    Translator *t; /* of the stage that is being compiled */
    const SpirvModule *module;
    const SpirvEntry *entry; /* NULL if there is no partner */
    Modes modes;             /* all zero until they are read */
} Partner;

/* The one entry point of a stage among the linked modules, or in the translator's own. */
Partner spirv_linked_partner(Translator *t, SpirvLinks links, Stage stage);
Partner spirv_partner_in_module(Translator *t, Stage stage);

/* `work` gets the partner, and may make a translator for it, which emits into the current function. */
void spirv_work_on_partner(Partner *partner, void (*work)(Job *, void *));
Translator *spirv_translate_partner(const Partner *partner);

#endif

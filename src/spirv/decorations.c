#include "spirv/decorations.h"

#define AS_CASE(name) \
    case SpvDecoration##name: return DECOR_##name;

static Decor decor_of(uint32_t decoration) {
    switch (decoration) {
        DECORATIONS_WITH_VALUES(AS_CASE)
        PLAIN_DECORATIONS(AS_CASE)
    default: return DECOR_COUNT;
    }
}

/* A decoration that lacks its value counts as absent, which is an error wherever it is needed. */
static void apply(const SpirvModule *module, const SpirvNote *note, Decorations *to) {
    unsigned decor = decor_of(module->words[note->at]);
    if (decor == DECOR_COUNT || (decor < DECOR_VALUE_COUNT && note->length < 2)) return;
    to->present |= 1u << decor;
    if (decor < DECOR_VALUE_COUNT) to->values[decor] = module->words[note->at + 1];
}

static void apply_group(const SpirvModule *module, uint32_t group, Decorations *to) {
    const SpirvNote *notes = module->notes.items;
    for (uint32_t i = module->defs[group].notes; i; i = notes[i].next)
        if (notes[i].kind == NOTE_DECORATION) apply(module, &notes[i], to);
}

void spirv_read_decorations(const SpirvModule *module, uint32_t id, Decorations *own, Decorations *members,
                            uint32_t member_count) {
    *own = (Decorations){0};
    for (uint32_t i = module->defs[id].notes; i; i = module->notes.items[i].next) {
        const SpirvNote *note = &module->notes.items[i];
        if (note->member != NO_MEMBER && note->member >= member_count) continue;
        Decorations *to = note->member == NO_MEMBER ? own : &members[note->member];
        if (note->kind == NOTE_NAME)
            to->name_note = i;
        else if (note->kind == NOTE_DECORATION)
            apply(module, note, to);
        else
            apply_group(module, module->words[note->at], to);
    }
}

Str spirv_name(const SpirvModule *module, const Decorations *decorations) {
    const SpirvNote *note = &module->notes.items[decorations->name_note];
    return spirv_string(module, note->at, note->length);
}

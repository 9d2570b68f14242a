/* Which inputs a fragment shader declares, once it is known which it reads. */
#include "lower/interface.h"
#include "lower/rows.h"

static bool names_an_input(const Inst *inst) {
    return dx_is(inst, DX_LoadInput) || dx_is(inst, DX_AttributeAtVertex) ||
           (inst->op == OP_DX && inst->sub >= DX_EvalSnapped && inst->sub <= DX_EvalCentroid);
}

/* Returns whether the shader reads the position. */
static bool drop_unread_inputs(Lower *l) {
    Module *m = l->m;
    Signature *inputs = &l->entry->signatures[SIG_INPUT];
    bool *read = NEW_ARRAY(l->arena, bool, inputs->count);
    bool reads_position = false;
    U32Vec readers = {0};
    VEC_EACH (const BlockId, block, &l->entry->function->blocks) {
        IR_EACH_INST (m, v, *block) {
            const Inst *inst = ir_inst(m, v);
            if (!names_an_input(inst)) continue;
            read[ir_bits(m, inst->arg[1])] = true;
            VEC_PUSH(l->arena, &readers, v);
        }
    }
    Str *names = l->entry->source_names[SIG_INPUT].items;
    uint32_t *new_ids = NEW_UNINITIALISED(l->arena, uint32_t, inputs->count), kept = 0;
    for (uint32_t id = 0; id < inputs->count; id++) {
        const SigElement *element = &inputs->items[id];
        new_ids[id] = kept;
        reads_position |= read[id] && element->semantic == SEM_POSITION;
        bool sets_rate = interpolation_is_per_sample(element->interpolation); /* even unread */
        if (!read[id] && element->semantic == SEM_ARBITRARY && !sets_rate) continue;
        names[kept] = names[id];
        inputs->items[kept++] = *element;
    }
    inputs->count = l->entry->source_names[SIG_INPUT].count = kept;
    VEC_EACH (const Value, reader, &readers) {
        Value *operands = ir_inst(m, *reader)->arg;
        operands[1] = ir_i32(m, new_ids[ir_bits(m, operands[1])]);
    }
    return reads_position;
}

static SigElement *find_semantic(const Signature *signature, Semantic semantic) {
    VEC_EACH (SigElement, element, signature)
        if (element->semantic == semantic) return element;
    return NULL;
}

/* With a promise about depth DXIL wants the position at the centroid, so a shader that reads it makes no promise. */
static void settle_depth_promise(Lower *l, bool reads_position) {
    const Signature *outputs = &l->entry->signatures[SIG_OUTPUT];
    SigElement *position = find_semantic(&l->entry->signatures[SIG_INPUT], SEM_POSITION);
    SigElement *depth = find_semantic(outputs, SEM_DEPTH_LESS_EQUAL);
    if (!depth) depth = find_semantic(outputs, SEM_DEPTH_GREATER_EQUAL);
    if (!depth || !position || position->interpolation != INTERP_NOPERSPECTIVE) return;
    if (reads_position) {
        depth->semantic = SEM_DEPTH;
        depth->name = semantic_name(SEM_DEPTH);
    } else {
        position->interpolation = INTERP_NOPERSPECTIVE_CENTROID;
    }
}

/* With its inputs left at the pixel's centre, the shader would compute the same for every sample. */
static void shade_each_sample(Lower *l) {
    VEC_EACH (SigElement, element, &l->entry->signatures[SIG_INPUT]) {
        if (element->interpolation <= INTERP_CONSTANT) continue;
        bool perspective = interpolation_has_perspective(element->interpolation);
        element->interpolation = perspective ? INTERP_LINEAR_SAMPLE : INTERP_NOPERSPECTIVE_SAMPLE;
    }
    lower_declare(l, (Varying){SIG_INPUT, SEM_SAMPLE_INDEX, .type = COMP_U32});
}

void settle_fragment_inputs(Lower *l) {
    bool reads_position = drop_unread_inputs(l);
    if (l->options->flags & DXILC_SAMPLE_SHADING) shade_each_sample(l);
    /* The runtime refuses a view-instanced pipeline that reads the face and does not declare the position. Only an
     * earlier stage may read the view, so this one cannot tell whether it is in such a pipeline. */
    if (find_semantic(&l->entry->signatures[SIG_INPUT], SEM_IS_FRONT_FACE))
        lower_declare(l, (Varying){SIG_INPUT, SEM_POSITION, .type = COMP_F32, .columns = 4});
    settle_depth_promise(l, reads_position);
}

/* Output variables. SPIR-V may read them back and write them in any order, so most stages keep them as variables and
 * copy them out at the end. */
#include "lower/memory.h"
#include "lower/mesh.h"
#include "spirv/stages.h"

void spirv_add_outputs(Translator *t) {
    t->accepts_variables = true;
    for (uint32_t next = 0, id; (id = spirv_next_interface_variable(t, SpvStorageClassOutput, &next));)
        spirv_item(t, id);
    t->outputs_are_known = true;
}

Place spirv_output_place(Translator *t, StageVariable *variable) {
    spirv_expect(t, !t->outputs_are_known, "is an output that the entry point does not list");
    spirv_expect(t, sig_point_of(t->stage, SIG_OUTPUT) != POINT_INVALID, "is an output of a stage that has none");
    VEC_PUSH(t->arena, &t->outputs, variable);
    if (t->in.count > 1) {
        const Item *initial = spirv_operand(t, 1, ITEM_DATA);
        spirv_expect_types(t, spirv_same_type(initial->type, t->in.type->element));
        variable->initial = initial->val;
    }
    if (t->stage == STAGE_HULL) return spirv_hull_output(t, variable);
    if (t->stage == STAGE_MESH) return spirv_mesh_output(t, variable);
    return variable->memory = place_variable(t->l, variable->whole);
}

static void write_word(Translator *t, Leaf *leaf, uint32_t word, Value vertex, Value x) {
    Cell cell = spirv_cell(t, leaf, word);
    lower_write(t->l, cell.slot, cell.row, cell.column, vertex, x);
}

void spirv_write_scalar(Translator *t, Leaf *leaf, uint32_t index, Value vertex, Value scalar) {
    if (leaf->invariant) ir_mark_precise(t->b, scalar);
    if (type_bits(leaf->type->scalar) < 64) {
        write_word(t, leaf, index, vertex, scalar);
        return;
    }
    Val whole = {data_scalar(leaf->type->component), &scalar, NULL};
    Val halves = lower_maths(t->l, MATHS_BITCAST, data_vector(COMP_U32, 2), &whole, 1);
    for (uint32_t i = 0; i < 2; i++) write_word(t, leaf, 2 * index + i, vertex, halves.at[i]);
}

static void write_position(Translator *t, const Leaf *leaf, Value vertex, const Value *xyzw) {
    t->b->precise |= leaf->invariant;
    for (uint32_t i = 0; i < 4 && leaf->invariant; i++) ir_mark_precise(t->b, xyzw[i]);
    lower_write_position(t->l, xyzw, vertex, t->stage != STAGE_HULL);
    t->b->precise = t->modes.exact;
}

void spirv_write_leaf(Translator *t, Leaf *leaf, Value vertex, const Value *scalars) {
    if (leaf->varying.semantic == SEM_POSITION && !leaf->varying.stream) {
        write_position(t, leaf, vertex, scalars);
    } else if (spirv_is_mesh_indices(leaf)) {
        lower_mesh_indices(t->l, vertex, scalars);
    } else {
        for (uint32_t i = 0; i < leaf->type->scalars; i++) spirv_write_scalar(t, leaf, i, vertex, scalars[i]);
    }
}

/* Producers declare built-ins that the shader never writes, and Direct3D 12 would act on their zeros. A hull shader's
 * outputs follow from its declarations alone, since the domain shader must repeat them. */
static bool is_wanted(const Translator *t, Leaf *leaf, const Place *place) {
    if (!leaf->builtin || leaf->varying.semantic == SEM_POSITION) return true;
    if (!leaf->varying.semantic && !spirv_is_mesh_indices(leaf)) return false;
    if (!spirv_is_enabled(t, leaf)) return false;
    if (t->stage == STAGE_HULL || spirv_is_touched(place) ||
        int_map_get(&t->lessons->late_outputs, leaf->varying.semantic))
        return true;
    if (!leaf->left_out) leaf->left_out = COPY_ARRAY(t->arena, Place, place, 1);
    return false;
}

void spirv_learn_late_outputs(Translator *t) {
    VEC_EACH (StageVariable *, variable, &t->outputs)
        VEC_EACH (const Leaf, leaf, &(*variable)->leaves)
            if (leaf->left_out && spirv_is_touched(leaf->left_out))
                spirv_learn(t->lessons, t->arena, &t->lessons->late_outputs, leaf->varying.semantic);
}

typedef struct {
    Translator *t;
    Leaf *next;
    SigKind kind;
    uint32_t stream;
    Value vertex;
} Writer;

static void write_leaves(Writer *w, const Place *from, uint32_t depth) {
    Translator *t = w->t;
    spirv_spend(t);
    if (!from->type->scalars) return;
    if (w->next->depth == depth) {
        Leaf *leaf = w->next++;
        if (leaf->varying.kind != w->kind || leaf->varying.stream != w->stream || !is_wanted(t, leaf, from)) return;
        Value *scalars = NEW_UNINITIALISED(t->arena, Value, from->type->scalars);
        spirv_spend_many(t, from->type->scalars);
        place_read(t->l, from, scalars);
        spirv_write_leaf(t, leaf, w->vertex, scalars);
        return;
    }
    for (uint32_t i = 0; i < from->type->count; i++) {
        Place part = *from;
        place_part(t->l, &part, i);
        write_leaves(w, &part, depth + 1);
    }
}

void spirv_write_variable(Translator *t, StageVariable *variable, Place from, SigKind kind, uint32_t stream,
                          Value vertex) {
    write_leaves(&(Writer){t, variable->leaves.items, kind, stream, vertex}, &from, 0);
}

void spirv_write_outputs(Translator *t, uint32_t stream) {
    VEC_EACH (StageVariable *, variable, &t->outputs)
        spirv_write_variable(t, *variable, (*variable)->memory, SIG_OUTPUT, stream, 0);
}

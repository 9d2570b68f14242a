/* The rules by which Direct3D 12 joins stages into a pipeline. A validator sees one stage, and so none of them. */
#include "shader/containers.h"
#include "shader/parts.h"

/* The graphics stages in the order in which they run, with those that may come straight before each. */
static const struct {
    uint8_t stage;
    uint16_t follows;
} pipeline_order[] = {
    {STAGE_VERTEX, 0},
    {STAGE_HULL, STAGE_BIT(STAGE_VERTEX)},
    {STAGE_DOMAIN, STAGE_BIT(STAGE_HULL)},
    {STAGE_GEOMETRY, STAGE_BIT(STAGE_VERTEX) | STAGE_BIT(STAGE_DOMAIN)},
    {STAGE_AMPLIFICATION, 0},
    {STAGE_MESH, STAGE_BIT(STAGE_AMPLIFICATION)},
    {STAGE_PIXEL,
     STAGE_BIT(STAGE_VERTEX) | STAGE_BIT(STAGE_DOMAIN) | STAGE_BIT(STAGE_GEOMETRY) | STAGE_BIT(STAGE_MESH)},
};

typedef struct {
    Job *job;
    const LinkedStage *producer, *consumer;
} Link;

static const Entry *entry_of(const LinkedStage *stage) { return stage->shader->entries.items[0]; }

/* The runtime goes by the parts, not by the metadata. */
static Signature signature_of(Job *job, const LinkedStage *stage, uint32_t tag) {
    const Part *part = container_find(&stage->container, tag);
    return part ? read_signature_part(job, part->data) : (Signature){0};
}

static const SigElement *find_element(const Signature *signature, const SigElement *wanted) {
    VEC_EACH (const SigElement, element, signature)
        if (!element->stream && element->index == wanted->index && str_equal_ignoring_case(element->name, wanted->name))
            return element;
    return NULL;
}

static bool supplied_by_hardware(const Link *link, const SigElement *input) {
    Stage producer = link->producer->shader->stage;
    if (input->semantic == SEM_PRIMITIVE_ID) return producer != STAGE_GEOMETRY && producer != STAGE_MESH;
    bool generated = input->semantic == SEM_IS_FRONT_FACE || input->semantic == SEM_SHADING_RATE;
    return !sig_is_placed(input) || (generated && link->consumer->shader->stage == STAGE_PIXEL);
}

static bool is_minimum_precision(const LinkedStage *stage, const SigElement *element) {
    return component_bits(element->type) == 16 && !(stage->shader->flags & SHADER_NATIVE_16_BIT);
}

/* Such as "f32 in row 2.xy". */
static const char *describe(Job *job, const LinkedStage *stage, const SigElement *element) {
    return str_format(&job->arena, "%s%s in row %d.%.*s",
                      is_minimum_precision(stage, element) ? "minimum-precision " : "", component_name(element->type),
                      element->start_row, element->cols, &"xyzw"[element->start_col])
        .data;
}

/* What keeps an output from feeding an input, or NULL. A mesh shader's outputs are found by name, wherever they lie. */
static const char *mismatch(const Link *link, const SigElement *output, const SigElement *input) {
    if (output->type != input->type ||
        is_minimum_precision(link->producer, output) != is_minimum_precision(link->consumer, input))
        return "has another type";
    if (link->producer->shader->stage == STAGE_MESH) return output->cols != input->cols ? "has another size" : NULL;
    if (output->start_row != input->start_row) return "is in another row";
    bool same = output->start_col == input->start_col && output->cols == input->cols;
    bool covers =
        output->start_col <= input->start_col && output->start_col + output->cols >= input->start_col + input->cols;
    return same || (covers && link->consumer->shader->stage != STAGE_DOMAIN) ? NULL : "has other components";
}

static void check_input(const Link *link, const SigElement *output, const SigElement *input) {
    Job *job = link->job;
    const char *producer = link->producer->name, *consumer = link->consumer->name;
    if (!output) {
        if (supplied_by_hardware(link, input)) return;
        diag_error(job, NO_SPAN, "%s reads %.*s%u, which %s does not write", consumer, STR_ARG(input->name),
                   input->index, producer);
        diag_help(job, "add the output, or remove the input");
        return;
    }
    const char *problem = mismatch(link, output, input);
    if (!problem) return;
    diag_error(job, NO_SPAN, "%.*s%u %s in %s (%s) than in %s (%s)", STR_ARG(input->name), input->index, problem,
               consumer, describe(job, link->consumer, input), producer, describe(job, link->producer, output));
    diag_help(job, "declare the same varyings in the same order in both stages, or compile them together");
}

static void check_signatures(const Link *link, uint32_t output_tag, uint32_t input_tag) {
    Signature outputs = signature_of(link->job, link->producer, output_tag), primitives = {0};
    Signature inputs = signature_of(link->job, link->consumer, input_tag);
    if (link->producer->shader->stage == STAGE_MESH) primitives = signature_of(link->job, link->producer, PART_PSG1);
    VEC_EACH (const SigElement, input, &inputs) {
        const SigElement *output = find_element(&outputs, input);
        check_input(link, output ? output : find_element(&primitives, input), input);
    }
    if (link->consumer->shader->stage != STAGE_DOMAIN) return;
    VEC_EACH (const SigElement, output, &outputs) {
        if (find_element(&inputs, output)) continue;
        diag_error(link->job, NO_SPAN, "%s writes %.*s%u, which %s does not declare", link->producer->name,
                   STR_ARG(output->name), output->index, link->consumer->name);
        diag_help(link->job, "a domain shader must declare every output of the hull shader, read or not");
    }
}

static void check_same(const Link *link, const char *what, uint32_t given, uint32_t expected) {
    if (given != expected)
        diag_error(link->job, NO_SPAN, "%s is %u in %s, but %u in %s", what, given, link->producer->name, expected,
                   link->consumer->name);
}

static void check_link(const Link *link) {
    const Entry *producer = entry_of(link->producer), *consumer = entry_of(link->consumer);
    if (consumer->stage == STAGE_MESH) {
        check_same(link, "the payload's size", producer->payload_size, consumer->payload_size);
        return;
    }
    check_signatures(link, PART_OSG1, PART_ISG1);
    if (consumer->stage != STAGE_DOMAIN) return;
    check_signatures(link, PART_PSG1, PART_PSG1);
    check_same(link, "the number of control points", producer->tessellation.output_control_points,
               consumer->tessellation.input_control_points);
    if (producer->tessellation.domain != consumer->tessellation.domain)
        diag_error(link->job, NO_SPAN, "%s and %s tessellate different domains", link->producer->name,
                   link->consumer->name);
}

static void check_tessellated_primitive(Job *job, const LinkedStage *hull, const LinkedStage *geometry) {
    uint32_t made = entry_of(hull)->tessellation.output_primitive;
    uint32_t primitive = made == TESSELLATE_POINT  ? PRIMITIVE_POINT
                         : made == TESSELLATE_LINE ? PRIMITIVE_LINE
                                                   : PRIMITIVE_TRIANGLE;
    if (entry_of(geometry)->geometry.input_primitive != primitive)
        diag_error(job, NO_SPAN, "%s takes another kind of primitive than %s makes", geometry->name, hull->name);
}

static bool sort_into_stages(Job *job, const LinkedStage *stages, uint32_t count,
                             const LinkedStage *by_stage[STAGE_COUNT]) {
    uint32_t errors = job->error_count;
    for (const LinkedStage *stage = stages; stage < stages + count; stage++) {
        Stage kind = stage->shader->stage;
        if (count > 1 && (kind == STAGE_COMPUTE || kind == STAGE_LIBRARY))
            diag_error(job, NO_SPAN, "%s is a %s shader, which links with no other", stage->name, stage_name(kind));
        else if (by_stage[kind])
            diag_error(job, NO_SPAN, "%s and %s are both %s shaders", by_stage[kind]->name, stage->name,
                       stage_name(kind));
        by_stage[kind] = stage;
    }
    return job->error_count == errors;
}

bool stage_can_follow(Stage stage, Stage before) {
    for (size_t i = 0; i < COUNT(pipeline_order); i++)
        if (pipeline_order[i].stage == stage) return pipeline_order[i].follows & STAGE_BIT(before);
    return false;
}

void check_linkage(Job *job, const LinkedStage *stages, uint32_t count) {
    const LinkedStage *by_stage[STAGE_COUNT] = {0}, *previous = NULL;
    if (!sort_into_stages(job, stages, count, by_stage)) return;
    for (size_t i = 0; i < COUNT(pipeline_order); i++) {
        const LinkedStage *stage = by_stage[pipeline_order[i].stage];
        if (!stage) continue;
        if (previous && stage_can_follow(stage->shader->stage, previous->shader->stage))
            check_link(&(Link){job, previous, stage});
        else if (previous)
            diag_error(job, NO_SPAN, "%s cannot follow %s: no %s shader comes straight after a %s shader", stage->name,
                       previous->name, stage_name(stage->shader->stage), stage_name(previous->shader->stage));
        previous = stage;
    }
    if (by_stage[STAGE_HULL] && by_stage[STAGE_GEOMETRY])
        check_tessellated_primitive(job, by_stage[STAGE_HULL], by_stage[STAGE_GEOMETRY]);
}

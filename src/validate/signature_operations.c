/* Operations on an entry point's inputs, outputs and streams. */
#include "validate/operations.h"

enum { ELEMENT_ID = 1, ELEMENT_ROW, ELEMENT_COLUMN, INPUT_VERTEX };

static void report_misplaced(Validator *v, const Call *call, const char *where) {
    REPORT(v, "Sm.OpcodeInInvalidFunction", "%s belongs in %s", dx_name(call->op), where);
}

/* The element that the call names, or NULL. Its column is noted as written, which matters only for outputs. */
static const SigElement *check_access(Validator *v, const Call *call, EntryFacts *facts, SigKind kind) {
    const Signature *signature = &facts->entry->signatures[kind];
    if (!require_literal(v, call, ELEMENT_ID, "element")) return NULL;
    uint64_t id = operand(v, call->inst, ELEMENT_ID)->bits;
    if (id >= signature->count) {
        REPORT(v, "Instr.OpConstRange", "the signature has no element %u", (uint32_t)id);
        return NULL;
    }
    const SigElement *element = &signature->items[id];
    check_operand_below(v, call, ELEMENT_ROW, "row", element->rows);
    if (!require_literal(v, call, ELEMENT_COLUMN, "column")) return element;
    /* Microsoft's validator allows one column too many. What we build has no need of that. */
    check_operand_below(v, call, ELEMENT_COLUMN, "column", element->cols + v->was_read);
    uint64_t column = operand(v, call->inst, ELEMENT_COLUMN)->bits;
    if (column <= MIN(element->cols, 4u)) facts->written[kind][id] |= 1 << column;
    return element;
}

static void check_input_vertex(Validator *v, const Call *call, const Entry *entry) {
    switch (entry->stage) {
    case STAGE_VERTEX:
    case STAGE_PIXEL:
        if (!is_undef(v, call->inst, INPUT_VERTEX))
            REPORT(v, "Sm.Operand", "the stage has one input vertex, so the vertex index must be undef");
        break;
    case STAGE_GEOMETRY:
        check_operand_below(v, call, INPUT_VERTEX, "vertex", primitive_vertex_count(entry->geometry.input_primitive));
        break;
    case STAGE_HULL:
    case STAGE_DOMAIN:
        check_operand_below(v, call, INPUT_VERTEX, "control point", entry->tessellation.input_control_points);
        break;
    default: report_misplaced(v, call, "a stage that has inputs");
    }
}

static void check_evaluation(Validator *v, const Call *call, EntryFacts *facts) {
    const SigElement *element = check_access(v, call, facts, SIG_INPUT);
    if (!element) return;
    if (call->op == DX_AttributeAtVertex) {
        if (element->interpolation != INTERP_CONSTANT)
            REPORT(v, "Instr.AttributeAtVertexNoInterpolation", "%s is interpolated, so it has no value at a vertex",
                   SHOWN(v, element->name));
        return;
    }
    if (!is_interpolated(element))
        REPORT(v, "Instr.EvalInterpolationMode", "%s is not interpolated, so it cannot be evaluated",
               SHOWN(v, element->name));
    if (element->semantic == SEM_POSITION) REPORT(v, "Instr.CannotPullPosition", "the position cannot be evaluated");
}

static void check_domain_location(Validator *v, const Call *call, const Entry *entry) {
    static const uint8_t sizes[] = {[DOMAIN_ISOLINE] = 3, [DOMAIN_TRIANGLE] = 3, [DOMAIN_QUAD] = 2};
    uint32_t domain = entry->tessellation.domain, size = domain < COUNT(sizes) ? sizes[domain] : 0;
    if (require_literal(v, call, 1, "component") && operand(v, call->inst, 1)->bits >= size)
        REPORT(v, "Sm.DomainLocationIdxOOB", "a location in this domain has %u components", size);
}

static void check_stream(Validator *v, const Call *call, const Entry *entry) {
    if (!require_literal(v, call, 1, "stream")) return;
    uint32_t stream = (uint32_t)operand(v, call->inst, 1)->bits;
    if (stream >= SIG_MAX_STREAMS || !entry->geometry.output_topology || !(entry->geometry.stream_mask >> stream & 1))
        REPORT(v, "Instr.OperandRange", "the shader declares no stream %u", stream);
}

static void note_coverage(Validator *v, const Call *call, EntryFacts *facts) {
    *(call->op == DX_Coverage ? &facts->reads_coverage : &facts->reads_inner_coverage) = true;
    if (facts->reads_coverage && facts->reads_inner_coverage)
        REPORT(v, "Sm.PSCoverageAndInnerCoverage", "a shader may read the coverage or the inner coverage, not both");
}

static void check_patch_store(Validator *v, const Call *call) {
    if (v->body->entry) {
        report_misplaced(v, call, "a patch constant function");
        return;
    }
    for (EntryFacts *hull = v->body->hulls; hull; hull = hull->next_hull) {
        repeat_for_entry(v, 1);
        check_access(v, call, hull, SIG_PATCH);
    }
}

void check_signature_operation(Validator *v, const Call *call) {
    EntryFacts *facts = v->body->entry ? v->body->entry : v->body->hulls;
    if (!facts) {
        REPORT(v, "Instr.SignatureOperationNotInEntry", "%s belongs in an entry point or a patch constant function",
               dx_name(call->op));
        return;
    }
    switch (call->op) {
    case DX_LoadInput:
        check_access(v, call, facts, SIG_INPUT);
        check_input_vertex(v, call, facts->entry);
        break;
    case DX_StoreOutput:
    case DX_StoreVertexOutput: check_access(v, call, facts, SIG_OUTPUT); break;
    case DX_StorePrimitiveOutput: check_access(v, call, facts, SIG_PATCH); break;
    case DX_StorePatchConstant: check_patch_store(v, call); break;
    case DX_LoadOutputControlPoint:
        if (v->body->is_entered) report_misplaced(v, call, "a patch constant function");
        check_access(v, call, facts, SIG_OUTPUT);
        break;
    case DX_OutputControlPointID:
        if (!v->body->entry) report_misplaced(v, call, "a control point function");
        break;
    case DX_DomainLocation: check_domain_location(v, call, facts->entry); break;
    case DX_Coverage:
    case DX_InnerCoverage: note_coverage(v, call, facts); break;
    case DX_ViewID: facts->reads_view_id = true; break;
    case DX_EmitStream:
    case DX_CutStream:
    case DX_EmitThenCutStream: check_stream(v, call, facts->entry); break;
    default: check_evaluation(v, call, facts);
    }
}

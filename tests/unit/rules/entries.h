/* The rules for entry points and their signatures. */
#ifndef DXILC_TESTS_RULES_ENTRIES_H
#define DXILC_TESTS_RULES_ENTRIES_H

#include "verdicts.h"

static void every_stage_starts_valid(void) {
    ACCEPTED(VERTEX, 0, AS_IT_IS);
    ACCEPTED(HULL, 0, AS_IT_IS);
    ACCEPTED(DOMAIN, 0, AS_IT_IS);
    ACCEPTED(GEOMETRY, 0, AS_IT_IS);
    ACCEPTED(PIXEL, 0, AS_IT_IS);
    ACCEPTED(COMPUTE, 9, AS_IT_IS);
    ACCEPTED(MESH, 5, AS_IT_IS);
    ACCEPTED(NODE, 8, AS_IT_IS);
    ACCEPTED(RAY_GENERATION, 3, AS_IT_IS);
    ACCEPTED(CLOSEST_HIT, 3, AS_IT_IS);
    ACCEPTED(MISS, 3, AS_IT_IS);
    ACCEPTED(CALLABLE, 3, AS_IT_IS);
}

static void waves(uint32_t min, uint32_t max, uint32_t preferred) {
    entry->wave_size = (WaveSize){min, max, preferred};
}
static void node_input(uint32_t kind) {
    VEC_PUSH(m->arena, &entry->node->inputs, (NodePort){.flags = NODE_IO_INPUT | kind});
}

static void groups_and_waves(void) {
    ACCEPTED(COMPUTE, 0, entry->threads[1] = 4, entry->threads[2] = 64);
    REFUSED("Sm.ThreadGroupChannelRange", COMPUTE, 0, entry->threads[2] = 65);
    REFUSED("Sm.MaxTheadGroup", COMPUTE, 0, entry->threads[1] = 257);
    REFUSED("Sm.MaxTheadGroup", MESH, 5, entry->threads[1] = 33);
    ACCEPTED(COMPUTE, 8, waves(4, 128, 32));
    REFUSED("Sm.WaveSizeValue", COMPUTE, 6, waves(48, 0, 0));
    REFUSED("Sm.WaveSizeMaxGreaterThanMin", COMPUTE, 8, waves(32, 16, 0));
    REFUSED("Sm.WaveSizePreferredInRange", COMPUTE, 8, waves(16, 32, 64));
    REFUSED("Sm.WaveSizeMaxAndPreferredZeroWhenNoRange", COMPUTE, 8, waves(16, 0, 16));
    REFUSED_IN_MEMORY("Sm.WaveSizeAllZeroWhenUndefined", COMPUTE, 8, waves(0, 32, 0));
    REFUSED_IN_MEMORY("Sm.WaveSizeOnComputeOrNode", PIXEL, 8, waves(32, 0, 0));
    ACCEPTED(NODE, 8, node_input(NODE_IO_DISPATCH));
    REFUSED("Decl.MultipleNodeInputs", NODE, 8, node_input(NODE_IO_DISPATCH), node_input(NODE_IO_DISPATCH));
    REFUSED("Decl.NodeLaunchInputType", NODE, 8, node_input(NODE_IO_THREAD));
    REFUSED_IN_MEMORY("Meta.ComputeWithNode", NODE, 8, entry->stage = STAGE_COMPUTE);
    REFUSED("Meta.EntryFunction", VERTEX, 0, entry->function->blocks.count = 0);
}

#define PATCHES entry->tessellation

static void tessellation(void) {
    REFUSED("Sm.ValidDomain", DOMAIN, 0, PATCHES.domain = 4);
    REFUSED("Sm.TessFactorForDomain", HULL, 0, entry->signatures[SIG_PATCH].count = 1);
    REFUSED("Sm.TessFactorSizeMatchDomain", HULL, 0, PATCHES.domain = DOMAIN_QUAD);
    REFUSED("Sm.InsideTessFactorSizeMatchDomain", HULL, 0, PATCHES.domain = DOMAIN_QUAD);
    REFUSED("Meta.TessellatorPartition", HULL, 0, PATCHES.partitioning = 0);
    REFUSED("Meta.TessellatorOutputPrimitive", HULL, 0, PATCHES.output_primitive = 0);
    REFUSED("Meta.MaxTessFactor", HULL, 0, PATCHES.max_factor = 65);
    REFUSED("Sm.IsoLineOutputPrimitiveMismatch", HULL, 0, PATCHES.domain = DOMAIN_ISOLINE,
            PATCHES.output_primitive = TESSELLATE_TRIANGLE_CW);
    REFUSED("Sm.TriOutputPrimitiveMismatch", HULL, 0, PATCHES.output_primitive = TESSELLATE_LINE);
    REFUSED("Sm.HullPassThruControlPointCountMatch", HULL, 0, function->blocks.count = 0,
            PATCHES.output_control_points = 4);
    REFUSED("Sm.OutputControlPointsTotalScalars", HULL, 0, function->blocks.count = 0,
            PATCHES.input_control_points = PATCHES.output_control_points = 32, OUTPUT("A", 0, 0, 4)->rows = 32);
    REFUSED("Sm.ZeroHSInputControlPointWithInput", HULL, 0, PATCHES.input_control_points = 0, INPUT("A", 0, 0, 1));
    REFUSED("Sm.HSInputControlPointCountRange", HULL, 0, PATCHES.input_control_points = 33);
    REFUSED("Sm.DSInputControlPointCountRange", DOMAIN, 0, PATCHES.input_control_points = 33);
    REFUSED("Sm.OutputControlPointCountRange", HULL, 0, PATCHES.output_control_points = 0);
}

static void geometry_and_meshes(void) {
    ACCEPTED(GEOMETRY, 0, entry->geometry.max_vertices = 256, OUTPUT("A", 0, 0, 4));
    REFUSED("Sm.GSTotalOutputVertexDataRange", GEOMETRY, 0, entry->geometry.max_vertices = 257, OUTPUT("A", 0, 0, 4));
    REFUSED("Sm.GSOutputVertexCountRange", GEOMETRY, 0, entry->geometry.max_vertices = 1025);
    REFUSED("Sm.GSInstanceCountRange", GEOMETRY, 0, entry->geometry.instances = 33);
    REFUSED("Sm.GSValidOutputPrimitiveTopology", GEOMETRY, 0, entry->geometry.output_topology = TOPOLOGY_LINE_LIST);
    REFUSED("Sm.GSValidInputPrimitive", GEOMETRY, 0, entry->geometry.input_primitive = 4);
    REFUSED("Sm.StreamIndexRange", GEOMETRY, 0, OUTPUT("A", 0, 0, 1)->stream = 4);
    REFUSED("Sm.MultiStreamMustBePoint", GEOMETRY, 0, OUTPUT("A", 0, 0, 1)->stream = 1);
    REFUSED("Sm.MeshShaderMaxVertexCount", MESH, 5, entry->mesh.max_vertices = 257);
    REFUSED("Sm.MeshShaderMaxPrimitiveCount", MESH, 5, entry->mesh.max_primitives = 257);
    REFUSED("Sm.MeshVSigRowCount", MESH, 5, OUTPUT("A", 32, 0, 1));
    REFUSED("Sm.MeshPSigRowCount", MESH, 5, PATCH("A", 32, 0, 1));
    REFUSED("Sm.MeshTotalSigRowCount", MESH, 5, OUTPUT("A", 16, 0, 1), PATCH("B", 15, 0, 1));
    REFUSED("Sm.MeshShaderOutputSize", MESH, 5, entry->mesh.max_vertices = 256, OUTPUT("A", 0, 0, 4)->rows = 9);
    REFUSED("Sm.MeshShaderInOutSize", MESH, 5, entry->mesh.max_vertices = 256, OUTPUT("A", 0, 0, 4)->rows = 8,
            entry->payload_size = 16384);
}

static void single_elements(void) {
    ACCEPTED(PIXEL, 1, INPUT("A", 0, 0, 4), INPUT("SV_Barycentrics", -1, -1, 3), OUTPUT("SV_Target7", 7, 0, 4));
    REFUSED("Sm.PSTargetIndexMatchesRow", PIXEL, 0, OUTPUT("SV_Target1", 0, 0, 4));
    REFUSED("Sm.PSTargetCol0", PIXEL, 0, OUTPUT("SV_Target", 0, 1, 1));
    REFUSED("Meta.SemanticIndexMax", PIXEL, 0, OUTPUT("SV_Target8", 8, 0, 4));
    REFUSED("Sm.NoPSOutputIdx", PIXEL, 0, OUTPUT("SV_Target", 0, 0, 4)->rows = 2);
    REFUSED("Sm.PSOutputSemantic", PIXEL, 0, OUTPUT("A", 0, 0, 4));
    REFUSED("Meta.BarycentricsInterpolation", PIXEL, 1,
            INPUT("SV_Barycentrics", -1, -1, 3)->interpolation = INTERP_CONSTANT);
    REFUSED("Meta.BarycentricsFloat3", PIXEL, 1, INPUT("SV_Barycentrics", -1, -1, 2));
    REFUSED("Meta.SemaKindValid", PIXEL, 1, INPUT("SV_ViewID", -1, -1, 1));
    REFUSED("Meta.SemanticCompType", VERTEX, 0, INPUT("SV_VertexID", 0, 0, 1));
    REFUSED("Meta.SystemValueRows", PIXEL, 0, INPUT("SV_Position", 0, 0, 4)->rows = 2);
    REFUSED("Sm.Semantic", VERTEX, 0, OUTPUT("SV_Depth", 0, 0, 1));
    REFUSED("Meta.SemanticShouldBeAllocated", VERTEX, 0, INPUT("A", -1, -1, 1));
    REFUSED("Meta.SemanticShouldNotBeAllocated", PIXEL, 0, OUTPUT("SV_Depth", 0, 0, 1));
    REFUSED("Meta.SignatureOutOfRange", PIXEL, 0, INPUT("A", 0, 2, 3));
    REFUSED("Meta.InterpModeValid", PIXEL, 0, INPUT("A", 0, 0, 1)->interpolation = INTERP_COUNT);
    REFUSED("Meta.IntegerInterpMode", PIXEL, 0, INPUT("A", 0, 0, 1)->type = COMP_I32);
    REFUSED("Sm.ConstantInterpMode", MESH, 5, PATCH("A", 0, 0, 1));
    REFUSED("Sm.NoInterpMode", VERTEX, 0, INPUT("A", 0, 0, 1)->interpolation = INTERP_LINEAR);
    REFUSED("Meta.SemanticLen", VERTEX, 0, INPUT("", 0, 0, 1));
    REFUSED("Meta.SignatureCompType", VERTEX, 0, INPUT("A", 0, 0, 1)->type = COMP_INVALID);
}

static void whole_signatures(void) {
    ACCEPTED(PIXEL, 0, INPUT("A", 0, 0, 2), INPUT("A1", 0, 2, 2), INPUT("SV_ClipDistance", 1, 0, 4),
             INPUT("SV_CullDistance", 2, 0, 4));
    REFUSED("Meta.ClipCullMaxRows", PIXEL, 0, INPUT("SV_ClipDistance", 0, 0, 1)->rows = 3);
    REFUSED("Meta.ClipCullMaxComponents", PIXEL, 0, INPUT("SV_ClipDistance", 0, 0, 4),
            INPUT("SV_ClipDistance1", 1, 0, 4), INPUT("SV_CullDistance", 2, 0, 1));
    REFUSED("Sm.PSMultipleDepthSemantic", PIXEL, 0, OUTPUT("SV_Depth", -1, -1, 1),
            OUTPUT("SV_DepthLessEqual", -1, -1, 1));
    REFUSED("Meta.BarycentricsTwoPerspectives", PIXEL, 1, INPUT("SV_Barycentrics", -1, -1, 3),
            INPUT("SV_Barycentrics1", -1, -1, 3));
    REFUSED("Meta.DuplicateSysValue", PIXEL, 0, INPUT("SV_Position", 0, 0, 4), INPUT("SV_Position1", 1, 0, 4));
    REFUSED("Meta.NoSemanticOverlap", PIXEL, 0, INPUT("A", 0, 0, 1)->rows = 2, INPUT("a1", 2, 0, 1));
    REFUSED("Meta.SignatureOverlap", PIXEL, 0, INPUT("A", 0, 0, 2), INPUT("B", 0, 1, 2));
    REFUSED("Meta.InterpModeInOneRow", PIXEL, 0, INPUT("A", 0, 0, 1), flat_integer(INPUT("B", 0, 1, 1)));
    REFUSED("Meta.SignatureIndexConflict", PIXEL, 0, flat_integer(INPUT("A", 0, 0, 1))->rows = 2,
            flat_integer(INPUT("SV_PrimitiveID", 0, 1, 1)));
    REFUSED("Meta.SignatureIllegalComponentOrder", PIXEL, 0, flat_integer(INPUT("SV_PrimitiveID", 0, 0, 1)),
            flat_integer(INPUT("A", 0, 1, 1)));
    REFUSED("Meta.SignatureDataWidth", PIXEL, 2, shader->flags = SHADER_NATIVE_16_BIT, INPUT("A", 0, 0, 1),
            INPUT("B", 0, 1, 1)->type = COMP_F16);
    ACCEPTED(PIXEL, 0, OUTPUT("SV_Depth", -1, -1, 1), dx(DX_StoreOutput, TY_F32));
    REFUSED("Sm.UndefinedOutput", PIXEL, 0, OUTPUT("SV_Depth", -1, -1, 1));
    REFUSED("Sm.CompletePosition", VERTEX, 0, OUTPUT("SV_Position", 0, 0, 4), dx(DX_StoreOutput, TY_F32));
    REFUSED("Sm.ViewIDNeedsSlot", PIXEL, 1, INPUT("A", 0, 0, 4)->rows = 32, dx(DX_ViewID, TY_I32));
    REFUSED("Sm.PSConsistentInterp", PIXEL, 0, INPUT("SV_Position", 0, 0, 4), OUTPUT("SV_DepthLessEqual", -1, -1, 1));
    REFUSED_IN_MEMORY("Sm.RayShaderSignatures", MISS, 3, INPUT("A", 0, 0, 1));
    REFUSED("Sm.CSNoSignatures", COMPUTE, 0, INPUT("A", 0, 0, 1));
}

#endif

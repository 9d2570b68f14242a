// case derivatives
ps_5_0
dcl_input_ps linear v1
mul r0, v1, v1.yxwz
deriv_rtx r1.x, r0.x
deriv_rty r1.y, -r0.y
deriv_rtx_coarse r1.z, r0.z
deriv_rty_coarse r1.w, r0.w
outf r1
deriv_rtx_fine r1.xy, r0
deriv_rty_fine r1.zw, r0.xxxy
outf r1
ret
// dxil (?s)DerivCoarseX.*DerivCoarseY.*DerivCoarseX.*DerivCoarseY.*DerivFineX.*DerivFineY

// case interpolation, system values and discard
ps_4_1
dcl_input_ps linear noperspective v1.xy
dcl_input_ps linear centroid v2
dcl_input_ps constant v3.x // uint
dcl_input_ps_sgv constant v4.x, is_front_face
dcl_input_ps_sgv constant v4.y, primitive_id
dcl_output o0
dcl_output oDepth
lt r0.x, v1.x, l(0.8)
discard_z r0.x
lt r0.x, l(0.7), v1.y
discard_nz r0.x
iadd r0.x, v3.x, v4.x
iadd r0.x, r0.x, v4.y
itof o0.x, r0.x
mov o0.yzw, v2
mov oDepth, v1.y
ret

// case coverage and samples
ps_5_0
dcl_input_ps linear sample v1
dcl_input_ps_sgv constant v4.x, sampleIndex
dcl_input vCoverage
dcl_output o0
dcl_output oMask
utof o0.x, v4.x
utof o0.y, vCoverage
mov o0.zw, v1
lt r0.x, v1.x, l(0.5)
movc oMask, r0.x, l(5), l(14)
ret
// job {"draw": {"samples": 4}}

// case conservative depth, stencil and inner coverage
// converted: a job has no stencil
ps_5_0
dcl_input_ps_siv linear noperspective centroid v0.z, position
dcl_input vInnerCoverage
dcl_output oDepthGE
dcl_output oStencilRef
mov oDepthGE, v0.z
mov oStencilRef, vInnerCoverage
ret
// dxil (?s)innerCoverage.*SV_DepthGreaterEqual.*SV_StencilRef

// case early depth
ps_5_0
dcl_globalFlags refactoringAllowed | forceEarlyDepthStencil
out r31.xxxx
discard_nz l(-1)
ret

// case evaluating inputs
ps_5_0
dcl_input_ps linear v1
dcl_input_ps linear v2
dcl_output o0
eval_centroid o0.xy, v1.wzzz
eval_sample_index o0.zw, v2.xxxy, l(2)
ret
// job {"draw": {"samples": 4}}

// case evaluating at an offset
// converted: vkd3d lacks EvalSnapped
ps_5_0
dcl_input_ps linear v1
dcl_output o0
eval_snapped o0, v1, l(-3, 4, 0, 0)
ret
// dxil evalSnapped.*i8 3, i32 -3, i32 4

// case indexed inputs
ps_5_0
dcl_input_ps linear v1
dcl_input_ps linear v2
dcl_indexrange v1 2
and r0.x, r31.x, l(1)
outf v[r0.x + 1].wzyx
ret

// case indexed outputs, instances and clipping
vs_5_0
dcl_input_sgv v0.x, vertex_id
dcl_input_sgv v1.x, instance_id
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
dcl_output_siv o3.x, clip_distance
dcl_indexrange o1 2
ieq r0, v0.xxxx, l(2, 1, 0, 1)
movc r1, r0, l(3.0, 3.0, 0.5, 1.0), l(-1.0, -1.0, 0.5, 1.0)
utof r2.x, v1.x
mad r1.z, r2.x, l(-0.25), r1.z
mov o0, r1
mov o1, l(1.0, 2.0, 3.0, 4.0)
mov o2, l(5.0, 6.0, 7.0, 8.0)
and r2.y, v0.x, l(1)
mov o[r2.y + 1].xz, r1
add o3.x, r1.x, -r2.x
ret
// job {"draw": {"instances": 2}}

// case values to the right of system values move alike in both stages
vs_5_0
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0, position
dcl_output_siv o1.x, clip_distance
dcl_output o1.y
dcl_output_siv o2.x, cull_distance
dcl_output o2.y
ieq r0, v0.xxxx, l(2, 1, 0, 1)
movc o0, r0, l(3.0, 3.0, 0.5, 1.0), l(-1.0, -1.0, 0.5, 1.0)
mov o1.x, l(1.0)
mov o2.x, l(1.0)
movc o1.y, r0.x, l(2.0), l(4.0)
movc o2.y, r0.y, l(6.0), l(8.0)
ret
ps_5_0
dcl_input_ps_siv linear v1.x, clip_distance
dcl_input_ps linear v1.y
dcl_input_ps_siv linear centroid v2.x, cull_distance
dcl_input_ps linear centroid v2.y
dcl_output o0
mov o0.xy, v1.yyyy
mov o0.zw, v2.yyyy
ret
// dxil (?s)i32 31, i8 0.*i32 30, i8 0.*i32 31, i8 0.*i32 30, i8 0

// case a strip of the first kind
gs_4_0
dcl_input_siv v[3][0], position
dcl_input v[3][1]
dcl_input vPrim
dcl_inputprimitive triangle
dcl_outputtopology trianglestrip
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
dcl_output_sgv o3.x, primitive_id
dcl_maxout 6
mov r0.x, l(0)
loop
  mul o0, v[r0.x + 0][0], l(0.5, 0.5, 1.0, 1.0)
  mov o1, v[r0.x + 0][1]
  utof o2, r0.xxxx
  mov o3.x, vPrim
  emit
  iadd r0.x, r0.x, l(1)
  ult r0.y, r0.x, l(3)
  breakc_z r0.y
endloop
cut
mov o0, l(-1.0, -1.0, 0.0, 1.0)
mov o1, v[0][1]
mov o2, v[1][1]
emit
mov o0, l(-1.0, 0.0, 0.0, 1.0)
mov o1, v[1][1]
mov o2, v[2][1]
emit
mov o0, l(0.0, -1.0, 0.0, 1.0)
mov o1, v[2][1]
mov o2, v[0][1]
emit_then_cut
ret
// stand-in emit_then_cut = emit; cut

// case points in a stream
gs_5_0
dcl_input v[3][1]
dcl_inputprimitive triangle
dcl_stream m0
dcl_outputtopology pointlist
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
dcl_maxout 2
mov o0, l(0.1, 0.1, 0.0, 1.0)
mov o1, v[0][1]
mov o2, v[1][1]
emit_stream m0
cut_stream m0
mov o0, l(-0.6, 0.4, 0.0, 1.0)
mov o1, v[2][1]
mov o2, v[0][1]
emit_then_cut_stream m0
ret
// stand-in emit_then_cut_stream m0 = emit_stream m0; cut_stream m0

// case streams and instances
// converted: vkd3d runs both wrongly
gs_5_0
dcl_input vGSInstanceID
dcl_inputprimitive triangleadj
dcl_gsinstances 5
dcl_stream m0
dcl_outputtopology pointlist
dcl_output o0.x
dcl_stream m2
dcl_outputtopology pointlist
dcl_output o0.x // uint
dcl_maxout 2
mov o0.x, l(1.5)
emit_stream m0
mov o0.x, vGSInstanceID
emit_stream m2
ret
// dxil (?s)i32 5, i32 0, i32 0, i8 0, float 1.5\).*i32 97, i8 0\).*storeOutput.i32\(i32 5, i32 1,.*i32 97, i8 2\)
// dxil !\{i32 7, i32 2, i32 5, i32 1, i32 5\}

// case a vertex past the last
// converted: its value is undefined
gs_5_0
dcl_input v[3][1]
dcl_inputprimitive triangle
dcl_outputtopology pointlist
dcl_output o1
dcl_maxout 1
mov r0.x, l(3)
mov o1, v[r0.x + 0][1]
emit
ret
// dxil loadInput.*i32 2\)

// case a vertex past the last, behind a test in a loop that never repeats
// converted: the read never happens
gs_5_0
dcl_input v[3][1]
dcl_inputprimitive triangle
dcl_outputtopology pointlist
dcl_output o1
dcl_maxout 1
mov r0.x, l(9)
loop
uge r0.y, r0.x, l(3)
breakc_nz r0.y
mov o1, v[r0.x + 0][1]
emit
ret
endloop
ret
// dxil define void @main\(\)[^\n]*\n  ret void

// case all three hull phases
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_triangle_cw
dcl_hs_max_tessfactor l(16.0)
hs_control_point_phase
dcl_input vOutputControlPointID
dcl_input v[3][0]
dcl_input v[3][1]
dcl_output o0
dcl_output o1
dcl_temps 1
mov r0.x, vOutputControlPointID
mov o0, v[r0.x + 0][0]
add o1, v[r0.x + 0][1], v[0][1]
ret
hs_fork_phase
dcl_hs_fork_phase_instance_count 3
dcl_input vForkInstanceID
dcl_input vocp[3][1].x
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
dcl_temps 1
dcl_indexrange o0.x 3
mov r0.x, vForkInstanceID
add o[r0.x + 0].x, vocp[r0.x + 0][1].x, l(2.0)
ret
hs_fork_phase
dcl_input vicp[3][1]
dcl_output_siv o3.x, finalTriInsideTessFactor
add o3.x, vicp[1][1].w, l(2.0)
ret
hs_join_phase
dcl_hs_join_phase_instance_count 2
dcl_input vJoinInstanceID
dcl_input vpc0.x
dcl_input vpc1.x
dcl_input vpc3.x
dcl_output o0.y
dcl_output o1.y
dcl_temps 1
dcl_indexrange o0.y 2
dcl_indexrange vpc0.x 2
mov r0.x, vJoinInstanceID
mul o[r0.x + 0].y, vpc[r0.x + 0].x, vpc3.x
ret
ds_5_0
dcl_input_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_input_siv vpc0.x, finalTriUeq0EdgeTessFactor
dcl_input_siv vpc1.x, finalTriVeq0EdgeTessFactor
dcl_input_siv vpc2.x, finalTriWeq0EdgeTessFactor
dcl_input_siv vpc3.x, finalTriInsideTessFactor
dcl_input vpc0.y
dcl_input vpc1.y
dcl_input vDomain.xyz
dcl_input vicp[3][0]
dcl_input vicp[3][1]
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
mul r0, vicp[0][0], vDomain.xxxx
mad r0, vicp[1][0], vDomain.yyyy, r0
mad o0, vicp[2][0], vDomain.zzzz, r0
mul r0, vDomain.xyzx, vDomain.yzxx
mul o1, vicp[2][1], r0
mov o2.x, vpc0.y
mov o2.y, vpc1.y
mov o2.z, vpc2.x
mov o2.w, vpc3.x
ret
vs_5_0
dcl_input_sgv v0.x, vertex_id
dcl_output o0
dcl_output o1
ieq r0, v0.xxxx, l(2, 1, 0, 1)
movc o0, r0, l(3.0, 3.0, 0.25, 1.0), l(-1.0, -1.0, 0.5, 1.0)
movc o1, r0, l(2.0, 1.5, 0.25, 1.0), l(0.0, 0.125, 0.75, 0.5)
ret

// case control points that pass through
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_fractional_odd
dcl_tessellator_output_primitive output_line
hs_fork_phase
dcl_input vicp[3][1]
dcl_output_siv o0.x, finalLineDensityTessFactor
dcl_output_siv o1.x, finalLineDetailTessFactor
mov o0.x, l(3.0)
add o1.x, vicp[1][1].w, l(4.0)
ret
ds_5_0
dcl_input_control_point_count 3
dcl_tessellator_domain domain_isoline
dcl_input_siv vpc0.x, finalLineDensityTessFactor
dcl_input_siv vpc1.x, finalLineDetailTessFactor
dcl_input vDomain.xy
dcl_input vicp[3][1]
dcl_output_siv o0, position
dcl_output o1
dcl_output o2
mad o0.xy, vDomain.xyxx, l(1.7, 1.7, 0, 0), l(-0.8, -0.8, 0, 0)
mov o0.zw, l(0, 0, 0, 1.0)
mul o1, vicp[2][1], vDomain.xxxx
mov o2, vicp[1][1]
ret

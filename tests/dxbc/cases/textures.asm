// case sampling with derivatives
ps_5_0
dcl_input_ps linear v1
sample r0, v1, t5.wzyx, s0
outf r0
sample_aoffimmi(1,-2,0) r0, v1, t6, s0
outf r0
sample_aoffimmi(1,-2,3) r0, v1, t7, s0
outf r0
sample r0, v1, t9, s0
outf r0
sample_b r0, v1, t5, s0, l(0.75)
outf r0
sample_b r0, v1, t4, s0, v1.z
outf r0
sample_c r0.x, v1, t12.x, s1, v1.z
lod r0.yz, v1, t5.xxyy, s0
outf r0
ret

// case sampling at a level
cs_5_0
in r0, unit0
in r1, unit1
sample_l_aoffimmi(-3,0,0) r2, r0, t3, s0, r1.x
outf r2
sample_l r2, r0, t4.yyxw, s0, l(1.0)
outf r2
sample_l r2, r0, t8, s0, r1.y
outf r2
sample_d_aoffimmi(7,-8,0) r2, r0, t5, s0, r1.xyxx, r1.zwzz
outf r2
sample_d r2, r0, t7, s0, r1.xyzx, r1.wzyx
outf r2
sample_d r2, r0, t9, s0, r1.xyzx, r1.wzyx
outf r2
sample_c_lz_aoffimmi(1,1,0) r2.yw, r0, t12.xxxx, s1, r1.x
outf r2
ret

// case gathering
cs_5_0
in r0, unit0
in r1, small0
iadd r1, r1, l(-2, -2, 0, 0)
gather4 r2, r0, t5.wzyx, s0.z
outf r2
gather4_aoffimmi(2,-1,0) r2, r0, t6, s0.w
outf r2
gather4 r2, r0, t8, s0.x
outf r2
gather4_po r2, r0, r1.xyxx, t5, s0.y
outf r2
gather4_po r2, r0, l(-3, 5, 0, 0), t5, s0.y
outf r2
gather4_c r2, r0, t12, s1.x, r0.z
outf r2
gather4_po_c r2, r0, r1.yxxx, t12.yxwz, s1.x, r0.w
outf r2
ret

// case loading texels
cs_5_0
in r0, small0
and r0.w, r0.w, l(1)
ld r1, r0, t3
out r1
ld r1, r0, t4.wzyx
out r1
ld_aoffimmi(2,0,0) r1, r0, t5
out r1
ld r1, r0, t6
out r1
ld r1, r0, t7
out r1
mov r0.w, l(0)
ld r1, r0, t11
out r1
ldms r1, r0, t10, r0.z
out r1
ret

// case sizes
cs_5_0
in r0, small0
and r0.x, r0.x, l(1)
resinfo_uint r1, r0.x, t3
out r1
resinfo_uint r1, r0.x, t4.wzyx
out r1
resinfo r1, r0.x, t5
outf r1
resinfo_uint r1, r0.x, t6
out r1
resinfo_uint r1, r0.x, t7
out r1
resinfo_uint r1, r0.x, t8
out r1
resinfo_uint r1, r0.x, t9
out r1
resinfo_uint r1, l(0), t10
out r1
resinfo_uint r1, l(0), u5
out r1
sampleinfo_uint r1.x, t10.x
sampleinfo r1.y, t10.x
out r1
ret

// case reciprocal sizes leave layers and levels alone
// original: vkd3d lacks the form
cs_5_0
resinfo_rcpFloat r1, l(1), t6
out r1
ret
// expect 0 0.25 0.25 4.0 2.0

// case sample positions
ps_5_0
in r0, small0
samplepos r1.xy, t10.xyxx, r0.x
samplepos r1.zw, rasterizer.xxxy, l(0)
outf r1
sampleinfo_uint r1.x, rasterizer.x
out r1.xxxx
ret

// case tiled resource feedback
// converted: vkd3d has no tiled resources
ps_5_0
dcl_input_ps linear v1
dcl_input_ps constant v3.x // uint
dcl_output o0
gather4_s r0, r1.x, v1, t5, s0.x
gather4_c_s r0, r1.y, r0, t12, s1.x, v1.z
gather4_po_s r0, r1.z, r0, v3.xxxx, t5, s0.x
gather4_po_c_s r0, r1.w, r0, v3.xxxx, t12, s1.x, v1.z
sample_l_s r0, r2.x, r0, t5, s0, v1.z
sample_c_lz_s r0.x, r2.y, r0, t12.x, s1, v1.z
sample_cl_s r0, r2.z, r0, t5, s0, v1.w
sample_b_cl_s r0, r2.w, r0, t5, s0, v1.z, l(1.5)
sample_d_cl_s r0, r3.x, r0, t5, s0, v1, v1.zwzz, l(2.5)
sample_c_cl_s r0.x, r3.y, r0, t12.x, s1, v1.z, l(3.5)
ld_s r0, r3.z, r0, t5
ldms_s r0, r3.w, r0, t10, l(1)
ld_uav_typed_s r0.x, r4.x, r0, u4
ld_raw_s r0, r4.y, r0.x, t0
ld_structured_s r0, r4.zw, r0.x, l(0), t1
and r1, r1, r2
and r1, r1, r3
and r1, r1, r4
check_access_fully_mapped r1.x, r1.x
and o0, r0, r1
ret
// dxil (?s)(?:CheckAccessFullyMapped.*?){15}
// dxil (?s)sampleBias.*float 1.5\).*sampleGrad.*float 2.5\).*sampleCmp.*float 3.5\)

// case sources are read before destinations are written
cs_5_0
in r0, int0
in r1, int1
mov r0, r0.yzwx
swapc r0.xy, r1.xy, r1.zwzw, r0.yxxx, r1.yxxx
udiv r0.z, r0.w, r0.w, r0.z
imul null, r1.zw, r1.wzwz, r0.xxxy
out r0
out r1
ret

// case moves keep every bit
cs_5_0
dcl_globalFlags refactoringAllowed
in r0, int0
mov r1, l(1, 0x7fa00001, 0x80000001, 0xffc12345)
movc r1, r0.xxxx, r0, r1
add r2, r1, r1
out r1
outf r2
ret
// expect 0 1 0x7fa00001 0x80000001 0xffc12345

// case modifiers make a move a float's
cs_5_0
in r0, float0
in r1, small0
mov r2, -|r0|
outf r2
mov_sat r2, r0
outf r2
movc r2, r1, -r0, |r0.wzyx|
outf r2
movc_sat r2, r1, r0, l(2.0, -2.0, 0.5, 0.0)
outf r2
ret

// case Direct3D 11's defined results
cs_5_0
dcl_globalFlags refactoringAllowed
in r0, int0
mov r1, l(nan, 3e9, -3e9, inf)
ishl r1, r1, r0.xxxx
ftoi r2, r1
out r2
ftou r2, r1
out r2
udiv r2.xy, r2.zw, r0.wwww, r0.xxxx
out r2
iadd r3, r0, l(33, 33, 33, 33)
ishl r2, l(1, 1, 1, 1), r3
out r2
mov_sat r2, r1
out r2
ret
// expect 0 0 0x7fffffff 0x80000000 0x7fffffff
// expect 1 0 3000000000 0 0xffffffff
// expect 2 -1 -1 -1 -1
// expect 3 2 4 8 256
// expect 4 0.0 1.0 0.0 1.0
// dxil UDiv
// dxil (?s)FMax.*IsNaN

// case results of 64 bits, and carries
// original: vkd3d lacks them
cs_5_0
in r0, int0
iadd r0, r0, l(-3, 0x7fffffff, 0x12345676, -8)
imul r1, r2, r0, r0.yzwx
out r1
out r2
umul r1, null, r0, r0.yzwx
out r1
umad r1, r0, r0.yzwx, l(1, 1, 1, 1)
out r1
uaddc r1, r2, r0, r0.yzwx
out r1
out r2
usubb r1, r2, r0, r0.yzwx
out r1
out r2
imul r1.x, r1.y, l(-3), l(0x80000000)
umul r1.z, r1.w, l(-3), l(0x80000000)
out r1
uaddc r1.x, r1.y, l(-3), l(0x80000000)
usubb r1.z, r1.w, l(1), l(2)
out r1
ret
// expect 0 1 0xf6e5d4c4 -1 0
// expect 1 0x80000000 0 0xedcba988 3
// expect 2 0x7ffffffe 0x091a2b3c 0x12345677 0xfffffffc
// expect 3 0x80000001 1 0xedcba989 4
// expect 4 0x7ffffffd 0x92345678 0x12345677 -4
// expect 5 1 0 1 1
// expect 6 0x7ffffffd 0x6dcba988 0x12345679 2
// expect 7 0 0 1 0
// expect 8 1 0x80000000 0x7ffffffe 0x80000000
// expect 9 0x7ffffffd 1 -1 1

// case masked sum of differences
// converted: vkd3d lacks Msad
cs_5_0
in r0, int0
msad r1, r0, r0.yzwx, r0.wwww
out r1
ret
// dxil Msad

// case registers take the type of their use
cs_5_0
dcl_globalFlags refactoringAllowed
ld_structured r0, r31.x, l(0), t1
lt r1.x, r0.x, r0.y
if_nz r1.x
  mul r0.x, r0.z, r0.w
  mov r0.y, r0.x
endif
and r0.z, r1.x, r0.y
add r0, r0, r0.yzwx
outf r0
in r0, int0
imad r0, r0, r0, r0
out r0
ret
// no dxil bitcast|sext

// case indexable temporaries
cs_5_0
dcl_indexableTemp x0[4], 4
dcl_indexableTemp x1[6], 2
in r0, small0
in r1, float0
mov x0[0], r1
mov x0[1], r0
add x0[2], r1, r1
mov x0[3], l(3, 2, 1, 0)
mov x0[r0.x + 0].yw, r0.zzzw
mov x1[2].xy, l(1, 2, 0, 0)
mov x1[3].xy, l(3, 0, 0, 0)
mov x1[4].xy, l(2, 1, 0, 0)
mov x1[5].xy, l(0, 3, 0, 0)
out x0[r0.y + 0]
out x0[x1[r0.z + 2].y + 0].wzyx
ret

// case constant buffers
cs_5_0
dcl_immediateConstantBuffer { {1.0, 2, -1, 0x7fc00000}, {2.5, 3, 0, 1}, {-4.0, 0, -1, 2}, {8.0, 1, 0, 3.0} }
in r0, small0
out cb0[3].wzyx
out cb0[r0.x + 5]
out icb[r0.y + 0]
out icb[2].yyxw
add r1, icb[r0.z + 0].xxxx, -cb0[icb[r0.w + 0].y + 1]
outf r1
dmov r1, cb0[r0.x + 2].zwxy
out r1
ret

// case rows past the declared size that only unrolling finds
// converted: the buffer is not bound
cs_5_0
dcl_constantbuffer cb9[1], dynamicIndexed
mov r0.xy, l(0, 0, 0, 0)
loop
uge r0.z, r0.x, l(10000)
breakc_nz r0.z
iadd r0.y, r0.y, cb9[r0.x + 3].x
iadd r0.x, r0.x, l(5000)
endloop
out r0
// dxil cbufferLoadLegacy.*i32 3\)
// dxil cbufferLoadLegacy.*i32 -1\)

// case past the immediate buffer lies zero
// original: vkd3d reads out of bounds
cs_5_0
dcl_immediateConstantBuffer { {1, 2, 3, 4}, {5, 6, 7, 8} }
in r0, int0
mov r1.x, icb[r0.y + 0].x
mov r1.y, icb[r0.z + 0].y
mov r1.z, icb[r0.x + -1].z
mov r1.w, icb[9].w
out r1
ret
// expect 0 5 0 0 0

// case minimum precision
cs_5_0
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
in r0, float0
in r1, small0
mov r2 {min16f}, r0
mad r2 {min16f}, r2 {min16f}, r2.yzwx {min16f}, l(0.5, 0.5, 0.5, 0.5)
mov r3, r2 {min16f}
outf r3
iadd r2 {min16i}, r1, l(-2, -2, -2, -2)
imul null, r2 {min16i}, r2 {min16i}, l(300, 300, 300, 300)
itof r3, r2 {min16i}
outf r3
ret
// dxil tertiary.f16

// case precise holds for all that feeds it
cs_5_0
dcl_globalFlags refactoringAllowed
in r0, float0
mul r1.x, r0.x, r0.y
mad [precise(x)] r1.x, r1.x, r0.z, r0.w
add r1.y, r0.x, r0.w
outf r1.xyxy
ret
// dxil fmul float
// dxil tertiary.*!dx.precise
// dxil fadd fast

// case without refactoring nothing is fast
cs_5_0
in r0, float0
mul r0, r0, r0.yzwx
outf r0
ret
// no dxil fast

// case thread numbers
cs_5_0
dcl_input vThreadID.xyz
dcl_input vThreadGroupID.xyz
dcl_input vThreadIDInGroup.xyz
dcl_thread_group 4, 8, 2
ieq r0.xyz, vThreadGroupID.xyzx, l(1, 2, 3, 0)
and r0.x, r0.x, r0.y
and r0.x, r0.x, r0.z
retc_z r0.x
out vThreadID.xyzx
out vThreadGroupID.xyzx
out vThreadIDInGroup.xyzx
ret
// job {"dispatch": [2, 3, 4]}

// case the cycle counter
// converted: vkd3d lacks it
cs_5_0
dcl_input vCycleCounter.xy
out vCycleCounter.xyxy
ret
// dxil cycleCounterLegacy

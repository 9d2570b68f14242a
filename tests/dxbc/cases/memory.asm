// case raw and structured buffers
cs_5_0
in r0, small0
ishl r1.x, r31.x, l(4)
ld_raw r2.xy, r1.x, u1.zxxx
ld_structured r2.zw, r0.x, l(12), t1.xxwy
out r2
store_raw u1.xyz, r1.x, r2.wzyx
ishl r1.y, r0.y, l(2)
ld_structured r3, r0.z, r1.y, t1
store_structured u2.xy, r31.x, l(4), r3.wzzz
ld_structured r3, r31.x, l(0), u2
out r3
ret

// case buffer sizes
cs_5_0
bufinfo r0.x, u1
bufinfo r1.x, t1
bufinfo r2.x, t2
mov r0.y, r1.x
mov r0.zw, r2.xxxx
out r0
ret
// expect 0 2048 4 4 4

// case typed views
cs_5_0
in r0, small0
ld r1, r0.xxxx, t2.wzyx
out r1
ld_uav_typed r2.x, r31.xxxx, u3
iadd r2.x, r2.x, r0.y
store_uav_typed u3, r31.xxxx, r2.xxxx
mov r0.x, r31.x
ld_uav_typed r2.y, r0, u4.xxxx
add r2.y, r2.y, r1.x
store_uav_typed u4, r0, r2.yyyy
ld_uav_typed r2.z, r0, u5.xxxx
store_uav_typed u5, r0, r2.xxxx
out r2.xyzz
ret

// case atomics on a raw buffer
cs_5_0
in r0, int2
ishl r1.x, r31.x, l(2)
atomic_iadd u1, r1.x, r0.x
imm_atomic_iadd r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_and u1, r1.x, r0.x
imm_atomic_and r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_or u1, r1.x, r0.x
imm_atomic_or r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_xor u1, r1.x, r0.x
imm_atomic_xor r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_imax u1, r1.x, r0.x
imm_atomic_imax r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_imin u1, r1.x, r0.x
imm_atomic_imin r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_umax u1, r1.x, r0.x
imm_atomic_umax r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_umin u1, r1.x, r0.x
imm_atomic_umin r3.x, u1, r1.x, r0.y
imm_atomic_exch r3.y, u1, r1.x, r0.z
out r3.xyxy
atomic_cmp_store u1, r1.x, r0.z, r0.w
imm_atomic_cmp_exch r3.x, u1, r1.x, r0.x, r0.y
imm_atomic_cmp_exch r3.y, u1, r1.x, r0.w, r0.y
out r3.xyxy
ret

// case atomics on shared memory
cs_5_0
dcl_tgsm_raw g0, 256
in r0, int2
ishl r1.x, r31.x, l(2)
store_raw g0.x, r1.x, r0.w
atomic_iadd g0, r1.x, r0.x
imm_atomic_iadd r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_and g0, r1.x, r0.x
imm_atomic_and r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_or g0, r1.x, r0.x
imm_atomic_or r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_xor g0, r1.x, r0.x
imm_atomic_xor r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_imax g0, r1.x, r0.x
imm_atomic_imax r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_imin g0, r1.x, r0.x
imm_atomic_imin r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_umax g0, r1.x, r0.x
imm_atomic_umax r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
atomic_umin g0, r1.x, r0.x
imm_atomic_umin r3.x, g0, r1.x, r0.y
imm_atomic_exch r3.y, g0, r1.x, r0.z
out r3.xyxy
ret

// case comparing atomics on shared memory
// converted: vkd3d runs them wrongly
cs_5_0
dcl_tgsm_raw g0, 256
atomic_cmp_store g0, l(4), l(1), l(2)
imm_atomic_cmp_exch r0.x, g0, l(4), l(2), l(3)
out r0.xxxx
ret
// dxil (?s)cmpxchg[^\n]*i32 1, i32 2.*cmpxchg[^\n]*i32 2, i32 3

// case atomics on other views
cs_5_0
in r0, int2
in r1, small0
mov r1.x, r31.x
imm_atomic_iadd r3.x, u5, r1.xyzx, r0.x
imm_atomic_umax r3.y, u3, r1.x, r0.y
ishl r1.y, r1.y, l(2)
imm_atomic_xor r3.z, u2, r1.xyxx, r0.z
imm_atomic_cmp_exch r3.w, u2, r1.xyxx, r0.x, r0.w
out r3
ret

// case exchanging floats
// converted: vkd3d has no atomics on a float image
cs_5_0
imm_atomic_exch r0.x, u4, r31.xxxx, l(1.5)
out r0.xxxx
ret
// dxil atomicBinOp.i32.*i32 1069547520

// case counting up
cs_5_0
if_z r31.x
  imm_atomic_alloc r0.x, u2
  imm_atomic_alloc r0.y, u2
  out r0.xyxy
endif
ret
// expect 0 100 101 100 101

// case counting down
cs_5_0
if_z r31.x
  imm_atomic_consume r0.x, u2
  imm_atomic_consume r0.y, u2
  out r0.xyxy
endif
ret
// expect 0 99 98 99 98

// case shared memory and barriers
cs_5_0
dcl_tgsm_structured g0, 12, 64
dcl_tgsm_raw g1, 512
in r0, float0
in r1, int0
store_structured g0.xyz, r31.x, l(0), r0
ishl r2.x, r31.x, l(3)
store_raw g1.xy, r2.x, r1.wzzz
sync_g_t
xor r2.y, r31.x, l(45)
ld_structured r3.xy, r2.y, l(4), g0.yxxx
xor r2.x, r2.x, l(120)
ld_raw r3.zw, r2.x, g1.xxxy
sync_uglobal_g_t
sync_ugroup
sync_t
add r3.x, r3.x, r3.y
out r3
ret
// dxil (?s)i32 80, i32 9\).*i32 80, i32 11\).*i32 80, i32 4\)

// case ranges and spaces
cs_5_1
dcl_constantbuffer cb3[2:3][1], immediateIndexed, space=7
dcl_resource_raw t20[5:6], space=3
in r0, small0
ushr r1.x, r0.x, l(1)
ld_raw r2.x, l(0), t20[r1.x + 5].xxxx {nonuniform}
ld_raw r2.y, l(0), t20[6].xxxx
mov r2.z, cb3[3][0].x
mov r2.w, cb3[r1.x + 2][0].x {nonuniform}
out r2
ret
// job {"buffers": [{"group": 7, "binding": 2, "type": "uniform", "data": "AQAAAA=="}]}
// job {"buffers": [{"group": 7, "binding": 3, "type": "uniform", "data": "AgAAAA=="}]}
// job {"buffers": [{"group": 3, "binding": 5, "type": "read", "data": "AwAAAA=="}]}
// job {"buffers": [{"group": 3, "binding": 6, "type": "read", "data": "BAAAAA=="}]}
// dxil createHandle\(i32 57, i8 0, i32 \d, i32 %\w+, i1 true\)

// case unbounded, coherent and ordered views
// converted: a job cannot bind an unbounded range
ps_5_1
dcl_uav_typed_texture2d_rov (float,float,float,float) u20[1:1], space=0
dcl_uav_raw_glc u21[2:*], space=0
dcl_input_ps constant v3.x // uint
store_uav_typed u20[1], v3.xxxx, l(1.0, 1.0, 1.0, 1.0)
store_raw u21[v3.x + 2].x, l(0), l(1)
sync_uglobal
ret
// dxil i32 0, i32 1, i32 1, i32 2, i1 false, i1 false, i1 true
// dxil i32 0, i32 2, i32 -1, i32 11, i1 true, i1 false, i1 false

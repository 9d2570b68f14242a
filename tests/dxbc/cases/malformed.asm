// case an unknown opcode
cs_5_0
tokens 0x010003ff // error 1 unknown opcode 1023

// case an instruction of no length
cs_5_0
tokens 0x00000000 // error 1 'add' is too short

// case an instruction past the end
cs_4_0
dcl_thread_group 1, 1, 1
tokens 0x07000000 // error 1 'add' runs past the end

// case missing operands
cs_5_0
tokens 0x03000036 0x00100012 0 // error 1 'mov' is too short
ret

// case data that claims 2^32 words
cs_5_0
tokens 0x1835 0xffffffff // error 1 runs past the end

// case another stage's register
cs_5_0
mov oDepth, l(0) // error 1 a register that this stage does not have

// case a register past the last
cs_5_0
mov r4096.x, l(0) // error 1 is past r4095

// case an undeclared resource
cs_5_0
store_raw u30.x, l(0), l(0) // error 1 uses u30, which is not declared

// case a second declaration
cs_5_0
dcl_uav_raw u30
dcl_uav_raw u30 // error 1 a second time

// case the wrong kind of resource
cs_5_0
ld_raw r0, l(0), t5 // error 1 cannot work on this kind of resource

// case a comparison in a volume
ps_5_0
sample_c_lz r0.x, r0, t7.x, s1, r0.w // error 1 cannot work on this kind of resource

// case a cube as a UAV
cs_5_0
dcl_uav_typed_texturecube (float,float,float,float) u30 // error 1 which a u# cannot be

// case a register outside its range
cs_5_1
dcl_uav_raw u30[2:4], space=0
store_raw u30[5].x, l(0), l(0) // error 1 outside its declared range

// case the wrong kind of sampler
cs_5_0
sample_l r0, r0, t5, s1, l(0) // error 1 cannot use a comparison sampler

// case another stage's instruction
cs_5_0
deriv_rtx r0, r0 // error 1 is only for pixel shaders

// case half a double
cs_5_0
dmov r0.x, r0 // error 1 writes half of a double

// case a counter that goes both ways
cs_5_0
imm_atomic_alloc r0.x, u2
imm_atomic_consume r0.x, u2 // error 3 both up and down

// case a coherent buffer with a counter
cs_5_0
dcl_uav_structured_glc u30, 4
imm_atomic_alloc r0.x, u30 // error 3 has no DXIL form

// case an end without a start
cs_5_0
loop
endif // error 1 'endif' has no 'if'

// case a start without an end
cs_5_0
if_nz l(1) // error 1 is never closed
ret

// case a break outside any loop
cs_5_0
break // error 1 is outside any loop

// case a repeated case
cs_5_0
switch l(0)
case l(1)
case l(1) // error 1 repeats a value
endswitch

// case a missing label
cs_5_0
call label3 // error 1 names a label that the program does not have

// case recursion
cs_5_0
call label0
ret
label label0
call label0 // error 1 recursion
ret

// case recursion that ends
cs_5_0
mov r0.x, l(1)
call label0
ret
label label0
if_nz r0.x
mov r0.x, l(0)
call label0 // error 1 recursion
endif
ret

// case too many threads
cs_5_0
dcl_thread_group 1024, 2, 1 // error 1 has 2048 where 1 to 1024 is allowed

// case too much shared memory
cs_5_0
dcl_tgsm_raw g0, 32768
dcl_tgsm_raw g1, 4 // error 1 32768 bytes

// case an array of 10^8 registers
cs_5_0
dcl_indexableTemp x0[100000000], 4 // error 1 where 1 to 4096 is allowed

// case an undeclared stream
gs_5_0
dcl_inputprimitive point
emit_stream m1 // error 1 a stream that is not declared

// case class linkage: a body
ps_5_0
dcl_function_body fb0 // error 3 class linkage

// case class linkage: a table
ps_5_0
dcl_function_table ft0 = {fb0} // error 3 class linkage

// case class linkage: an interface
ps_5_0
dcl_interface fp0[1][1] = {ft0} // error 3 class linkage

// case class linkage: a call
ps_5_0
tokens 0x05000078 0 0x00213000 0 0 // error 3 class linkage

// case branches and loops
cs_4_0
in r0, small0
mov r1, l(0, 0, 0, 0)
if_nz r0.x
  mov r1.x, l(5)
else
  mov r1.x, l(6)
endif
loop
  iadd r1.y, r1.y, l(1)
  ult r2.x, l(6), r1.y
  if_nz r2.x
    break
  endif
  ieq r2.x, r1.y, r0.y
  continuec_nz r2.x
  ieq r2.x, r1.y, r0.z
  if_nz r2.x
    nop
    continue
  endif
  iadd r1.z, r1.z, r1.y
  iadd r2.x, r1.z, l(-10)
  breakc_z r2.x
endloop
out r1
retc_z r0.w
out r0
ret

// case a switch in a loop
cs_5_0
in r0, small0
mov r1, l(0, 0, 0, 0)
loop
  iadd r1.x, r1.x, l(1)
  iadd r2.x, r1.x, r0.x
  switch r2.x
    case l(1)
    case l(3)
    iadd r1.y, r1.y, l(10)
    continue
    case l(2)
    if_nz r0.y
      break
    endif
    iadd r1.z, r1.z, l(100)
    break
    case l(7)
    out r1
    ret
    default
    iadd r1.w, r1.w, l(1)
    break
  endswitch
  ishl r1.y, r1.y, l(1)
endloop
ret

// case a conditional break leaves the switch, not the loop
// original: vkd3d leaves the loop
cs_5_0
in r0, int0
mov r1, l(0, 0, 0, 0)
loop
  switch r0.x
    case l(0)
    breakc_z r1.x
    iadd r1.y, r1.y, l(1)
    break
  endswitch
  iadd r1.x, r1.x, l(1)
  ult r2.x, r1.x, l(7)
  breakc_z r2.x
endloop
out r1
ret
// expect 0 7 6 0 0

// case minus zero is true
cs_5_0
in r0, edge0
mul r1, r0, l(-1.0, -1.0, -1.0, -1.0)
movc r2, r0, l(1, 1, 1, 1), l(2, 2, 2, 2)
if_nz r0.y
  mov r2.w, l(3)
endif
out r2
ret
// expect 0 2 1 1 3

// case subroutines
// original: vkd3d has no subroutines
cs_5_0
in r0, int0
mov r1, l(1, 1, 0, 0)
call label0
callc_nz r0.x, label0
callc_z r0.x, label1
call label1
out r1
ret
label label0
imad r1.x, r1.x, l(3), r0.y
ret
label label1
utof r1.z, r1.x
iadd r1.y, r1.y, r1.y
ult r2.x, l(2), r1.y
retc_nz r2.x
loop
  call label0
  ult r2.x, l(20), r1.x
  retc_nz r2.x
endloop
ret
// expect 0 40 4 40.0 0

// case a loop that never ends
// original: it would hang
// converted: it would hang
cs_5_0
loop
  atomic_iadd u1, l(0), l(1)
endloop
ret

// case instructions for debuggers do nothing
// original: vkd3d lacks them
cs_5_0
debug_break
out l(1, 2, 3, 4)
abort
ret
// expect 0 1 2 3 4

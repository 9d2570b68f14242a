#version 450
// An untrusted module's indices stay inside their arrays.
//! options --clamp-spirv
//! buffer 0:0 u32 = 100 1 2 3
//! dispatch 1
//! expect 0:0 u32 = 100 1 8 3
layout(binding = 0) buffer Data { uint wild, inside[2], after; };
shared uint few[2];
void main() {
    few[wild] = 8;
    inside[wild] = few[1];
}

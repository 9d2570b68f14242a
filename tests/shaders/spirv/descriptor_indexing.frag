#version 450
// Every computed index is marked non-uniform, for the sampler too, and arrays of arrays are one range.
//! check-count 2 {{createHandle\(i32 57, i8 [03], i32 0, i32 %\d+, i1 true\)}}
//! check {{(shl|mul) i32 %\d+, (2|4)}}
layout(binding = 0) uniform sampler2D images[2][4];
layout(location = 0) flat in ivec2 pick;
layout(location = 0) out vec4 colour;
void main() { colour = texture(images[pick.x][pick.y], vec2(0.5)); }

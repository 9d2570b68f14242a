#version 450
layout(local_size_x = 2) in;
layout(constant_id = 0) const int SHIFT = 0;
layout(push_constant) uniform Push { int bias; };
layout(set = 0, binding = 1) uniform Settings { int scale; };
layout(set = 0, binding = 3, r32ui) readonly uniform uimage2D extra;
layout(set = 2, binding = 0) buffer Values { int values[]; }; // with a dynamic offset

void main() {
    uint i = gl_GlobalInvocationID.x;
    values[i] = values[i] * scale + bias + int(imageLoad(extra, ivec2(0)).x) + SHIFT;
}

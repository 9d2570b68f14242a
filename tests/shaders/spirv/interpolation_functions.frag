#version 450
// Offsets are sixteenths from -8 to 7, and a flat input has nothing to interpolate.
//! check {{evalSnapped.f32\(i32 87, i32 0, i32 0, i8 1, i32 -4, i32 7\)}}
//! check-count 1 = call float @dx.op.evalCentroid
//! check-count 2 = call float @dx.op.evalSampleIndex
layout(location = 0) in vec2 smooth_value;
layout(location = 1) flat in float flat_value;
layout(location = 2) flat in int pick;
layout(location = 3) in float several[2];
layout(location = 0) out vec4 colour;
void main() {
    colour = vec4(interpolateAtOffset(smooth_value, vec2(-0.25, 0.5)).y, interpolateAtCentroid(smooth_value.x),
                  interpolateAtCentroid(flat_value), interpolateAtSample(several[pick], 2));
}

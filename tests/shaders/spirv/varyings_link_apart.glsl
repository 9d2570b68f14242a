#version 450
// Rows follow from locations, so a fragment shader may read a subset, in another order, past a clip distance.
//! stage vertex
//! stage pixel
//! variant --open-all
//! target rgba32float
//! draw 1x1
//! expect target0 tolerance=0.001 f32 = 6 9 2 12
#ifdef VERTEX
layout(location = 0) out vec4 unread;
layout(location = 1, component = 2) out vec2 high;
layout(location = 1, component = 0) out float low;
layout(location = 2) out Block { mat2 turn; flat int picks[2]; } block;
out float gl_ClipDistance[1];
void main() {
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1);
    gl_ClipDistance[0] = 1;
    unread = vec4(99);
    low = 1, high = vec2(2, 3);
    block.turn = mat2(4, 5, 6, 7);
    block.picks = int[](1, 9);
}
#else
layout(location = 2) in Block { mat2 turn; flat int picks[2]; } block;
layout(location = 1, component = 2) in vec2 high;
layout(location = 0) out vec4 colour;
void main() {
    int i = block.picks[0];
    colour = vec4(block.turn[i].x, block.picks[i], high.x, high[i] * block.turn[0][0]);
}
#endif

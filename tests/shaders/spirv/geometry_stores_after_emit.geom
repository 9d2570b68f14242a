#version 450
// The store to the layer comes after the emit in the source, and before it in the loop's next round.
//! check SV_RenderTargetArrayIndex
//! check call void @dx.op.storeOutput.i32
//! check-then @dx.op.emitStream
//! check-not SV_ClipDistance
layout(points) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in int count[];
void main() {
    for (int i = 0; i <= count[0]; i++) {
        if (i > 0) EmitVertex();
        gl_Layer = i;
        gl_Position = vec4(i);
    }
}

// Within a loop the biases become literals only in the optimiser, and the validator refuses one outside -16 to 15.99.
//! check-count 2 float -16.0, float undef)
//! check-not float 100.0
#version 450
layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform sampler2DShadow depths;
layout(binding = 2) uniform Passes { int passes; };
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 colour;
void main() {
    float sharp = -100, blurred = 100;
    colour = vec4(0);
    for (int i = 0; i < passes; i++) {
        colour += texture(colours, place.xy * i, sharp) - texture(colours, place.xy * i, blurred);
        colour *= texture(depths, place * i, sharp);
    }
}

// What each host builds for the shaders in this folder, in HLSL's notation.

#define WGPU \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)," \
    "RootConstants(num32BitConstants = 2, b0)," \
    "DescriptorTable(SRV(t0), SRV(t1), SRV(t2))," \
    "CBV(b1, space = 1)," \
    "DescriptorTable(SRV(t3), UAV(u0), UAV(u1))," \
    "RootConstants(num32BitConstants = 2, b2, space = 1)," \
    "DescriptorTable(Sampler(s0, numDescriptors = 2048, offset = 0)," \
    "                Sampler(s2048, numDescriptors = 2048, offset = 0))," \
    "RootConstants(num32BitConstants = 3, b3, space = 1)"

#define DAWN \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)," \
    "DescriptorTable(SRV(t1, numDescriptors = 2))," \
    "DescriptorTable(Sampler(s3, numDescriptors = 2))," \
    "CBV(b0)," \
    "DescriptorTable(SRV(t0, space = 1), UAV(u1, space = 1), SRV(t2, space = 1))," \
    "RootConstants(num32BitConstants = 9, b0, space = 8)"

#define SDL_GRAPHICS \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)," \
    "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_VERTEX)," \
    "CBV(b0, space = 1, visibility = SHADER_VISIBILITY_VERTEX)," \
    "DescriptorTable(Sampler(s0, space = 2), visibility = SHADER_VISIBILITY_PIXEL)," \
    "DescriptorTable(SRV(t0, space = 2), visibility = SHADER_VISIBILITY_PIXEL)," \
    "CBV(b0, space = 3, visibility = SHADER_VISIBILITY_PIXEL)"

#define SDL_COMPUTE \
    "DescriptorTable(Sampler(s0))," \
    "DescriptorTable(SRV(t0))," \
    "DescriptorTable(SRV(t1))," \
    "DescriptorTable(SRV(t2))," \
    "DescriptorTable(UAV(u0, space = 1))," \
    "CBV(b0, space = 2)"

#define GODOT_GRAPHICS \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)," \
    "RootConstants(num32BitConstants = 2, b1700000000)," \
    "DescriptorTable(SRV(t100200000, numDescriptors = 2), visibility = SHADER_VISIBILITY_PIXEL)," \
    "DescriptorTable(Sampler(s100200000, numDescriptors = 2), visibility = SHADER_VISIBILITY_PIXEL)"

#define GODOT_COMPUTE \
    "RootConstants(num32BitConstants = 1, b1700000000)," \
    "UAV(u200000000)," \
    "DescriptorTable(CBV(b100000), UAV(u300000))"

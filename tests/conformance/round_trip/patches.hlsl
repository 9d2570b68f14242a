// profiles: hs_6_2 hs_6_7 lib_6_6
struct Point { float4 position : SV_Position; half2 weights[2] : WEIGHT; };
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
Texture2D<float> heights;
SamplerState nearest;

Factors factors(InputPatch<Point, 4> points, uint primitive : SV_PrimitiveID) {
    return (Factors)heights.SampleLevel(nearest, points[primitive & 3].weights[1], 0, int2(-8, 7));
}

[RootSignature("DescriptorTable(SRV(t0)), StaticSampler(s0)")]
[shader("hull")] [domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(4)] [maxtessfactor(15.5)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) { return points[id]; }

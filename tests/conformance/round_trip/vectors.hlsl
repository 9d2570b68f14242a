// profiles: cs_6_9 lib_6_9
RWByteAddressBuffer data;
groupshared vector<float, 7> row[2];
static const vector<int, 6> steps = { 1, -2, 3, 0, 5, 6 };

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    vector<float, 7> x = data.Load<vector<float, 7> >(0);
    vector<half, 5> h = data.Load<vector<half, 5> >(64);
    row[id] = select(x > 1.5, sin(x), x * 2);
    GroupMemoryBarrierWithGroupSync();
    x[id] = dot(row[1], x) + any(h < 0);
    float4 four = data.Load<float4>(128);
    data.Store(0, x);
    data.Store(64, (vector<int, 6>)x * steps >> id);
    data.Store(128, four.wzxx + float4(0.25, 1, -0.0, 3));
    data.Store(160, WaveActiveMax(h + 0.1));
}

// profiles: cs_6_2 cs_6_6 cs_6_9 lib_6_8
// Much of the language, for its debug information and its constants.
enum class Mode : uint { Low, High = 0x80000000 };
typedef float2x3 Affine;
namespace shapes {
struct Base { uint low : 5; int high : 11; Mode mode; };
struct Derived : Base { Affine affine; double wide; float area() { return affine[0][1] * high; } };
}
template <typename T, int N> T total(T values[N]) { T sum = 0; [loop] for (int i = 0; i < N; i++) sum += values[i]; return sum; }

static const float specials[] = { 1.#INF, -0.0, 1e-45, 3.4028235e38, 0.1 };
static const half halves[] = { 65504, -0.333, 6e-8 };
static const double doubles[] = { 4.9e-324l, 0.1l, -1.7976931348623157e308l };
static const int64_t longs[] = { -9223372036854775807ll - 1, 1ll << 40, -1 };
static const bool truths[] = { true, false, true };
static uint counter = 7;
groupshared float4 tile[4][8];
groupshared uint flags[4];
RWStructuredBuffer<shapes::Derived> items;
RWByteAddressBuffer raw[] : register(u0, space3);
cbuffer Constants { row_major float3x4 transform; uint count; }

[shader("compute")] [numthreads(8, 4, 1)]
void main(uint3 id : SV_GroupThreadID) {
    shapes::Derived item = items[id.x];
    float local[5] = specials;
    local[id.y] = item.area();
    tile[id.y][id.x] = mul(float3(id), transform);
    uint old;
    InterlockedCompareExchange(flags[2], 0, id.x, old);
    InterlockedMax(flags[id.y], counter++);
    GroupMemoryBarrierWithGroupSync();
    [branch] switch (old) {
    case 0: item.mode = Mode::High;
    case 0xFFFFFFFF: item.low += truths[count]; break;
    default: return;
    }
    precise float sum = total<float, 5>(local) * tile[1][2].z + halves[count];
    while (true) if (WaveReadLaneFirst(old) == old++) { sum += WaveActiveSum(sum); break; }
    item.wide = doubles[count] / sum;
    items[id.x] = item;
    raw[NonUniformResourceIndex(id.x)].Store<uint>(0, uint(longs[count] >> id.y));
}

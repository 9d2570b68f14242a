"""Stages compiled together, linkage, root signatures and rebinding, on dxilc's containers and on Microsoft's."""

import json
import struct

import pytest

from harness.running import run_job
from harness.sources import spirv_of
from reference.jobs import decode, encode
from reference.msdx import parts

PACKERS = ["by-location", "prefix-stable", "optimized"]

WGSL = """
@group(0) @binding(0) var<uniform> only_for_unread: vec4f;
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) a: f32,
    @location(1) unread: vec4f,
    @location(2) b: vec2f,
    @location(3) @interpolate(flat) c: u32,
    @location(7) d: vec3f,
    @location(8) e: vec2f,
}
@vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings {
    let corner = vec2f(vec2(i & 1, i >> 1)) * 4 - 1;
    return Varyings(vec4f(corner, 0, 1), 1, cos(only_for_unread), vec2f(2, 3), 4, vec3f(5, 6, 7), vec2f(8, 9));
}
@fragment fn pixel(v: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let digits = vec3f(1, 10, 100);
    return vec4f(dot(vec3f(v.a, v.b), digits), f32(v.c) + f32(front), dot(v.d, digits), dot(v.e, digits.xy));
}
"""

# A value grows by a digit in each stage, beside one that the pixel shader does not read.
GLSL = {
    "vert": """layout(location = 1) out float unread; layout(location = 4) out vec2 value;
        void main() {
            gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
            unread = cos(float(gl_VertexIndex)); value = vec2(1, 5);
        }""",
    "tesc": """layout(vertices = 3) out;
        layout(location = 4) in vec2 value[]; layout(location = 2) out vec2 passed[];
        layout(location = 0) patch out float extra;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            passed[gl_InvocationID] = value[gl_InvocationID] + 20; extra = 7;
            gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = gl_TessLevelInner[0] = 1;
        }""",
    "tese": """layout(triangles) in;
        layout(location = 2) in vec2 passed[]; layout(location = 0) patch in float extra;
        layout(location = 0) out float unread; layout(location = 5) out vec3 value;
        void main() {
            gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
            unread = cos(gl_TessCoord.x); value = vec3(passed[0] + 300, extra);
        }""",
    "geom": """layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        layout(location = 5) in vec3 value[];
        layout(location = 0) out float unread; layout(location = 3) out vec4 color;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position; unread = cos(value[i].x);
                color = vec4(value[i].xy + 4000, value[i].z, gl_in[i].gl_Position.y);
                EmitVertex();
            }
        }""",
    "frag": """layout(location = 3) in vec4 color; layout(location = 0) out vec4 target;
        void main() { target = color; }""",
}


def require_valid(msdx, *paths):
    for path in paths:
        verdict = msdx.validate(path)
        assert verdict.ok, f"{path.name}: {verdict.message}"


def first_pixel(d3d12, shaders, **draw):
    job = {"shaders": {stage: str(path) for stage, path in shaders.items()}, "targets": [{"format": "rgba32float"}]}
    return struct.unpack_from("<4f", decode(run_job(d3d12, job | {"draw": {"size": [1, 2], **draw}})["targets"][0]))


def reflect(dxilc, path):
    return json.loads(dxilc("reflect", path).stdout)


@pytest.mark.parametrize("packing", PACKERS)
def test_unread_outputs_go_with_their_code(dxilc, msdx, d3d12, tmp_path, packing):
    (tmp_path / "s.wgsl").write_text(WGSL)
    dxilc("compile", "s.wgsl", "--pipeline", "--packing", packing, "--embed-root-signature", "--out-dir", ".")
    stages = {stage: tmp_path / f"s.{stage}.dxil" for stage in ("vertex", "pixel")}
    require_valid(msdx, *stages.values())
    dxilc("link", *stages.values())
    assert len({parts(path.read_bytes())["RTS0"] for path in stages.values()}) == 1
    vertex = reflect(dxilc, stages["vertex"])
    varyings = [output for output in vertex["entry_points"][0]["outputs"] if output["semantic"] == "LOC"]
    assert [output["semantic_index"] for output in varyings] == [0, 2, 3, 7, 8]
    assert (
        len({output["row"] for output in varyings}) == {"by-location": 5, "prefix-stable": 4, "optimized": 3}[packing]
    )
    assert all(resource["space"] == 254 for resource in vertex["resources"])
    assert b"Cos" not in dxilc("disasm", stages["vertex"]).stdout
    assert first_pixel(d3d12, stages) == pytest.approx((321, 5, 765, 98))


@pytest.mark.parametrize("packing", PACKERS)
def test_five_stages_link_and_flip_once(dxilc, msdx, d3d12, tmp_path, packing):
    sources = []
    for extension, text in GLSL.items():
        (tmp_path / f"s.{extension}").write_text("#version 450\n" + text)
        sources.append(spirv_of(tmp_path / f"s.{extension}", tmp_path))
    flags = ["--pipeline", "--packing", packing, "--flip-y", "--patch-size", "3"]
    dxilc("compile", *reversed(sources), *flags, "--out-dir", ".")
    names = ("vertex", "hull", "domain", "geometry", "pixel")
    stages = {name: tmp_path / f"{source.stem}.main.dxil" for name, source in zip(names, sources, strict=True)}
    require_valid(msdx, *stages.values())
    dxilc("link", *stages.values())
    assert not any(b"Cos" in dxilc("disasm", path).stdout for path in stages.values())
    assert first_pixel(d3d12, stages, topology="patch-list-3") == pytest.approx((4321, 4325, 7, -0.5))


def test_a_mesh_pipeline_links(dxilc, msdx, tmp_path):
    (tmp_path / "s.wgsl").write_text("""
        enable wgpu_mesh_shader;
        struct Vertex { @builtin(position) position: vec4f, @location(0) unread: vec4f, @location(1) uv: vec2f }
        struct Primitive { @builtin(triangle_indices) indices: vec3u, @per_primitive @location(2) tint: vec4f }
        struct Mesh {
            @builtin(vertices) vertices: array<Vertex, 3>, @builtin(primitives) primitives: array<Primitive, 1>,
            @builtin(vertex_count) vertex_count: u32, @builtin(primitive_count) primitive_count: u32,
        }
        var<task_payload> payload: vec4f;
        var<workgroup> made: Mesh;
        @task @payload(payload) @workgroup_size(1) fn first() -> @builtin(mesh_task_size) vec3u {
            payload = vec4f(2);
            return vec3u(1);
        }
        @mesh(made) @payload(payload) @workgroup_size(3) fn second(@builtin(local_invocation_index) i: u32) {
            made.vertex_count = 3;
            made.primitive_count = 1;
            made.vertices[i] = Vertex(payload, payload, payload.xy);
            made.primitives[0] = Primitive(vec3u(0, 1, 2), payload);
        }
        @fragment fn third(@location(1) uv: vec2f, @per_primitive @location(2) tint: vec4f) -> @location(0) vec4f {
            return tint * uv.x;
        }""")
    dxilc("compile", "s.wgsl", "--dialect", "wgpu", "--pipeline", "--embed-root-signature", "--out-dir", ".")
    require_valid(msdx, *(tmp_path / f"s.{name}.dxil" for name in ("first", "second", "third")))
    mesh = reflect(dxilc, "s.second.dxil")["entry_points"][0]
    outputs = [(e["semantic"], e["semantic_index"]) for e in mesh["outputs"] + mesh["primitive_outputs"]]
    assert outputs == [("SV_Position", 0), ("LOC", 1), ("LOC", 2)]


def test_a_stage_compiles_against_a_container_from_dxc(dxilc, msdx, d3d12, tmp_path):
    (tmp_path / "s.wgsl").write_text(WGSL)
    (tmp_path / "p.hlsl").write_text(
        "float4 main(float3 d : LOC7, float a : LOC0) : SV_Target { return float4(d, a); }"
    )
    (tmp_path / "pixel").write_bytes(msdx.dxc(tmp_path / "p.hlsl", "-T", "ps_6_0").output)
    dxilc("compile", "s.wgsl", "-E", "vertex", "--link", "pixel", "-o", "vertex")
    dxilc("link", "vertex", "pixel")
    assert first_pixel(d3d12, {stage: tmp_path / stage for stage in ("vertex", "pixel")}) == pytest.approx((5, 6, 7, 1))


@pytest.fixture(params=["dxc", "fxc"])
def from_hlsl(request, msdx, dxilc, tmp_path):
    """Makes a container with DXC, or converts FXC's."""

    def from_hlsl(name, stage, text):
        source = tmp_path / f"{name}.hlsl"
        source.write_text(text)
        is_dxc = request.param == "dxc"
        reply = msdx.dxc(source, "-T", f"{stage}_6_0") if is_dxc else msdx.fxc(source, f"{stage}_5_1", "main")
        assert reply.ok, reply.message
        (tmp_path / name).write_bytes(
            reply.output if is_dxc else dxilc("compile", "-", "-o", "-", input=reply.output).stdout
        )
        return tmp_path / name

    return from_hlsl


@pytest.mark.parametrize(
    ("inputs", "fault"),
    [
        ("float4 p : SV_Position, float3 v : Normal, float2 t : UV1", None),
        ("float4 p : SV_Position, float2 v : NORMAL, bool f : SV_IsFrontFace", None),
        ("float3 v : NORMAL", "NORMAL0 is in another row in ps (f32 in row 0.xyz) than in vs (f32 in row 1.xyz)"),
        ("float4 p : SV_Position, float4 v : NORMAL", "NORMAL0 has other components"),
        ("float4 p : SV_Position, uint3 v : NORMAL", "NORMAL0 has another type"),
        ("float4 p : SV_Position, float3 n : NORMAL, float2 v : UV0", "ps reads UV0, which vs does not write"),
    ],
)
def test_link_names_the_element_at_fault(dxilc, from_hlsl, inputs, fault):
    outputs = "out float4 p : SV_Position, out float3 n : NORMAL, out float2 t : UV1"
    from_hlsl("vs", "vs", f"void main({outputs}) {{ p = 1; n = 2; t = 3; }}")
    from_hlsl("ps", "ps", f"float4 main({inputs}) : SV_Target {{ return v.x; }}")
    done = dxilc("link", "ps", "vs", status=1 if fault else 0)
    assert fault in done.stderr if fault else not done.stderr


@pytest.mark.parametrize(
    ("point", "constants", "count", "fault"),
    [
        ("float4 a : A; float4 b : B;", "float k : K;", 3, None),
        ("float4 a : A;", "float k : K;", 3, "hs writes B0, which ds does not declare"),
        ("float4 a : A; float4 b : B;", "float k : OTHER;", 3, "ds reads OTHER0, which hs does not write"),
        ("float4 a : A; float4 b : B;", "float k : K;", 4, "control points is 3 in hs, but 4 in ds"),
    ],
)
def test_link_compares_hull_and_domain(dxilc, from_hlsl, point, constants, count, fault):
    factors = "float e[3] : SV_TessFactor; float i : SV_InsideTessFactor;"
    hull = f"""struct P {{ float4 a : A; float4 b : B; }}; struct C {{ {factors} float k : K; }};
        C constants() {{ return (C)1; }}
        [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
        [patchconstantfunc("constants")] P main() {{ return (P)2; }}"""
    domain = f"""struct P {{ {point} }}; struct C {{ {factors} {constants} }};
        [domain("tri")] float4 main(C c, OutputPatch<P, {count}> p) : SV_Position {{ return p[0].a * c.k; }}"""
    done = dxilc("link", from_hlsl("hs", "hs", hull).name, from_hlsl("ds", "ds", domain).name, status=1 if fault else 0)
    assert fault in done.stderr if fault else not done.stderr


RESOURCES = """
cbuffer Settings : register(b2) { uint pick; };
ByteAddressBuffer sources[2] : register(t4, space1);
RWByteAddressBuffer sums : register(u0);
[numthreads(1, 1, 1)] void main() { sums.Store(0, sources[pick].Load(0) + 10 * sources[0].Load(0)); }
"""


@pytest.mark.parametrize("compiler", ["dxc", "fxc"])
def test_rebound_resources_are_read_at_their_new_registers(dxilc, msdx, d3d12, from_hlsl, tmp_path, compiler):
    from_hlsl("cs", "cs", RESOURCES)
    if compiler == "fxc":
        (tmp_path / "old.hlsl").write_text(RESOURCES)
        (tmp_path / "cs").write_bytes(msdx.fxc(tmp_path / "old.hlsl", "cs_5_1", "main").output)
    dxilc("compile", "cs", "--bind", "1:4=7:20", "--bind", "0:2:cbv=3:0", "--strip-reflection", "-o", "moved")
    require_valid(msdx, tmp_path / "moved")
    assert "STAT" not in parts((tmp_path / "moved").read_bytes())
    places = [(r["class"], r["space"], r["register"], r["count"]) for r in reflect(dxilc, "moved")["resources"]]
    assert places == [("cbv", 3, 0, 1), ("srv", 7, 20, 2), ("uav", 0, 0, 1)]
    contents = [(0, 0, "read_write", 0), (3, 0, "uniform", 1), (7, 20, "read", 4), (7, 21, "read", 2)]
    buffers = [
        {"group": g, "binding": b, "type": t, "data": encode(struct.pack("<I12x", n))} for g, b, t, n in contents
    ]
    job = {"shaders": {"compute": str(tmp_path / "moved")}, "dispatch": [1, 1, 1], "buffers": buffers}
    assert decode(run_job(d3d12, job)["buffers"][0])[0] == 42


def test_rebinding_leaves_a_librarys_unassigned_resources(dxilc, msdx, tmp_path):
    (tmp_path / "l.hlsl").write_text("""RWBuffer<uint> placed : register(u1), a, b;
        [shader("raygeneration")] void main() { placed[0] = a[0] + b[0]; }""")
    (tmp_path / "l").write_bytes(msdx.dxc(tmp_path / "l.hlsl", "-T", "lib_6_3").output)
    dxilc("compile", "l", "--bind", "0:1=2:3", "--unmapped", "error", "-o", "moved")
    require_valid(msdx, tmp_path / "moved")
    assert [r["register"] for r in reflect(dxilc, "moved")["resources"]] == [3, 2**32 - 1, 2**32 - 1]


def test_a_generated_root_signature_fits_and_a_wrong_one_is_named(dxilc, msdx, from_hlsl, tmp_path):
    from_hlsl("cs", "cs", RESOURCES)
    dxilc("root-signature", "cs", "-o", "root")
    slots = [(s["parameter"], s["offset"], s["class"], s["count"]) for s in reflect(dxilc, "root")["root_signature"]]
    assert slots == [(0, 0, "cbv", 1), (0, 1, "srv", 2), (0, 3, "uav", 1)]
    dxilc("compile", "cs", "--root-signature", "root", "-o", "carrying")
    require_valid(msdx, tmp_path / "carrying")

    (tmp_path / "short.hlsl").write_text('#define R "CBV(b2), UAV(u0), DescriptorTable(SRV(t4, space = 1))"')
    (tmp_path / "short").write_bytes(msdx.dxc(tmp_path / "short.hlsl", "-T", "rootsig_1_1", "-E", "R").output)
    assert "t4" in dxilc("link", "cs", "--root-signature", "short", status=1).stderr
    assert "t4" in dxilc("compile", "carrying", "--bind", "1:4=2:4", "-o", "moved", status=1).stderr

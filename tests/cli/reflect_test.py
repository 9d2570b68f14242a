"""What `dxilc reflect` tells of sources and of their containers."""

import json

import pytest

from harness.programs import ROOT
from harness.sources import spirv_of

WGSL = """
enable f16;
enable subgroups;
struct Light { color: vec3f, power: f16, frame: mat3x2f }
struct Scene { count: u32, lights: array<Light> }
@id(7) override width: u32 = 4;
override gain: f32;
@group(1) @binding(2) var<storage, read_write> scene: Scene;
@group(0) @binding(5) var image: texture_2d_array<i32>;
@group(0) @binding(6) var idle: sampler;
@group(3) @binding(0) var<uniform> never_named: f32;
var<workgroup> sums: array<u32, width * 2>;

@compute @workgroup_size(width, 2)
fn main(@builtin(local_invocation_index) i: u32, @builtin(num_workgroups) groups: vec3u) {
    _ = idle;
    sums[i] = subgroupAdd(u32(textureLoad(image, vec2(i), 0, 0).x));
    scene.lights[sums[groups.y]].power = f16(gain);
}

@vertex fn plain(@location(3) corner: vec2f) -> @builtin(position) vec4f { return corner.xxxx; }
@vertex fn instanced(@builtin(instance_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i)); }
"""
COMPUTE = ["s.wgsl", "-E", "main", "--override", "gain=0.5", "--override", "7=8"]


@pytest.fixture
def reflect(dxilc, tmp_path):
    (tmp_path / "s.wgsl").write_text(WGSL)
    return lambda *arguments: json.loads(dxilc("reflect", *arguments).stdout)


def pick(items, *keys):
    return [tuple(item.get(key) for key in keys) for item in items]


def test_the_stage_and_what_it_needs(reflect):
    shader = reflect(*COMPUTE)
    assert pick([shader], "stage", "shader_model", "shared_memory_size") == [("compute", "6.2", 64)]
    assert sorted(shader["features"]) == ["native_16_bit", "wave_ops"]
    assert pick(shader["entry_points"], "name", "workgroup_size") == [("main", [8, 2, 1])]


def test_bindings_keep_their_names_when_the_container_does_not(reflect):
    shader = reflect(*COMPUTE, "--bind", "1:2=9:4", "--strip-names")
    assert pick(shader["resources"], "name", "kind", "class", "space", "register", "group", "binding") == [
        ("runtime_constants", "constant_buffer", "cbv", 254, 0, None, None),
        ("image", "texture_2d_array", "srv", 0, 5, 0, 5),
        ("scene", "raw_buffer", "uav", 9, 4, 1, 2),
    ]
    assert pick(shader["unused_resources"], "name", "class", "group", "binding") == [("idle", "sampler", 0, 6)]


def test_a_buffers_layout(reflect):
    count, lights = reflect(*COMPUTE)["resources"][2]["layout"]["members"]
    assert pick([count, lights], "name", "offset", "length", "stride") == [
        ("count", 0, None, None),
        ("lights", 16, None, 48),
    ]
    assert pick(lights["element"]["members"], "name", "type", "offset", "size", "stride") == [
        ("color", "vec3<f32>", 0, 12, None),
        ("power", "f16", 12, 2, None),
        ("frame", "mat3x2<f32>", 16, 24, 8),
    ]


def test_overrides(reflect):
    assert sorted(
        pick(reflect(*COMPUTE, "--open-all")["overrides"], "name", "id", "type", "has_default", "open", "bits")
    ) == [
        ("gain", None, "f32", False, True, 0x3F000000),
        ("width", 7, "u32", True, False, 8),
    ]


def test_which_runtime_constants_are_read(reflect):
    assert reflect("s.wgsl", "-E", "plain")["resources"] == []
    assert pick(reflect("s.wgsl", "-E", "instanced")["resources"], "role", "words_read") == [("runtime_constants", [1])]
    assert reflect(*COMPUTE)["resources"][0]["words_read"] == [1]


def test_signatures(reflect):
    entry = reflect("s.wgsl", "-E", "plain", "--semantic", "ATTRIBUTE")["entry_points"][0]
    keys = "name", "semantic", "semantic_index", "type", "columns", "used_columns"
    assert pick(entry["inputs"], *keys) == [("corner", "ATTRIBUTE", 3, "f32", 2, [0])]
    assert pick(entry["outputs"], "semantic", "system_value", "row") == [("SV_Position", True, 0)]


def test_a_container_tells_what_its_source_does_of_registers(reflect, dxilc):
    dxilc("compile", *COMPUTE, "-o", "s.dxil")
    container, source = reflect("s.dxil"), reflect(*COMPUTE)
    keys = "name", "kind", "class", "space", "register", "count", "words_read"
    assert pick(container["resources"], *keys) == pick(source["resources"], *keys)
    for key in "stage", "shader_model", "features", "shared_memory_size", "entry_points":
        assert container[key] == source[key]


def test_spirv(reflect, tmp_path):
    (tmp_path / "s.frag").write_text("""#version 450
        layout(constant_id = 3) const bool LIT = false;
        layout(set = 2, binding = 0) uniform sampler2D light_map;
        layout(set = 3, binding = 1) uniform Material { vec3 tint; layout(row_major) mat2 turn; float steps[2]; }
            material;
        layout(push_constant) uniform Push { layout(offset = 8) float fade; } push;
        layout(location = 2) centroid in vec2 uv;
        layout(location = 1) out vec4 color;
        void main() {
            color = vec4(material.tint, push.fade);
            if (LIT) color *= texture(light_map, uv);
            color.x += uv.y;
        }""")
    shader = reflect(spirv_of(tmp_path / "s.frag", tmp_path))
    resources = {resource["name"]: resource for resource in shader["resources"]}
    assert sorted(pick(resources.values(), "name", "role", "group", "binding", "words_read")) == [
        ("material", "binding", 3, 1, [0, 1, 2]),
        ("push", "immediates", None, None, [2]),
    ]
    members = resources["material"]["layout"]["members"]
    assert pick(members, "name", "offset", "stride", "row_stride") == [
        ("tint", 0, None, None),
        ("turn", 16, 4, 16),
        ("steps", 48, 16, None),
    ]
    assert pick(shader["unused_resources"], "name", "class") == [("light_map", "srv"), ("light_map", "sampler")]
    assert pick(shader["overrides"], "name", "id", "type", "bits") == [("LIT", 3, "bool", 0)]
    entry = shader["entry_points"][0]
    assert pick(entry["inputs"] + entry["outputs"], "name", "semantic_index", "columns") == [
        ("uv", 2, 2),
        ("color", 1, 4),
    ]


def test_immediates_in_a_shared_buffer_keep_their_layout(reflect, tmp_path):
    place = {"register": 5}
    layout = {"runtime": {"workgroup-count": place, "immediates": place | {"offset": 12}}}
    (tmp_path / "layout.json").write_text(json.dumps(layout))
    shader = reflect(ROOT / "examples/hosts/webgpu.wgsl", "-E", "compute_main", "--options", "layout.json")
    (shared,) = [resource for resource in shader["resources"] if resource["register"] == 5]
    assert (shared["role"], shared["size"], shared["layout"]["offset"]) == ("immediates", 20, 12)

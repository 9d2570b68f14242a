"""The layouts in examples/hosts, each under its host's root signature and bound as that host binds."""

import json
from pathlib import Path

import pytest

from harness.programs import ROOT
from harness.sources import spirv_of
from reference import root_runner as d3d
from reference.root_runner import SAMPLERS, VIEWS

HOSTS = ROOT / "examples/hosts"
COVERING_TRIANGLE = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)]
TWO_TEXELS = [1.0, 2.0, 3.0, 4.0, 50.0, 60.0, 70.0, 80.0]  # at u = 1.25, only a sampler that wraps reads the first
FIRST_VERTEX, FIRST_INSTANCE = 5, 7


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    return d3d.build_with_vkd3d(tmp_path_factory.mktemp("runner") / "run", Path(d3d.__file__).with_suffix(".c"))


@pytest.fixture
def gpu(runner, tmp_path):
    return d3d.Commands(runner, tmp_path)


@pytest.fixture
def compile_for(dxilc, msdx, tmp_path):
    """Compiles into the test's folder. Microsoft's DXC serialises the root signature, and its validator sees it."""

    def compile_for(host, root_signature, *arguments):
        reply = msdx.dxc(HOSTS / "root_signatures.hlsl", "-T", "rootsig_1_0", "-E", root_signature)
        assert reply.ok, reply.message
        (tmp_path / "root").write_bytes(reply.output)
        dxilc("compile", "--options", HOSTS / f"{host}.json", "--root-signature", "root", *arguments)
        for container in tmp_path.glob("*.dxil"):
            verdict = msdx.validate(container)
            assert verdict.ok, verdict.message

    return compile_for


def set_pipeline(gpu, *shaders):
    gpu("compute" if len(shaders) == 1 else "graphics", *shaders)
    gpu("root-signature", "root")


# WebGPU.


def webgpu_buffers(gpu):
    """The frame, input and output, whose dynamic offsets are 256, 512 and 768."""
    frame = gpu.buffer([1.0, 10.0, 100.0, 1000.0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 99], offset=256)
    return frame, gpu.buffer([10, 20, 30, 40], offset=512), gpu.buffer()


def webgpu_textures(gpu):
    gpu.texture(0, d3d.RGBA32_FLOAT, 2, TWO_TEXELS)
    gpu.texture(1, d3d.R32_FLOAT, 1, [0.5])


def bind_as_wgpu(gpu, runtime_values):
    frame, source, output = webgpu_buffers(gpu)
    webgpu_textures(gpu)
    gpu("sampler", 1234, d3d.WRAP, 0)
    gpu("sampler", 2047, d3d.CLAMP, d3d.LESS)
    gpu("srv", 2, 2, 4, gpu.buffer([1234, 2047]))
    gpu("srv", 3, d3d.BUFFER_WORDS, 0, source)
    gpu("uav", 4, output)
    gpu.texture(5, d3d.R32_UINT, 1, [5000], writable=True)
    gpu.constants(0, [400, 2])  # the index 2 is past its array, and a root CBV has no bounds of its own
    gpu("table", 1, VIEWS, 0)
    gpu("root-cbv", 2, frame, 256)
    gpu("table", 3, VIEWS, 3)
    gpu.constants(4, [512, 768])
    gpu("table", 5, SAMPLERS, 0)
    gpu.constants(6, runtime_values)
    return output


def bind_as_dawn(gpu, runtime_values):
    frame, source, output = webgpu_buffers(gpu)
    webgpu_textures(gpu)
    gpu("sampler", 0, d3d.WRAP, 0)
    gpu("sampler", 1, d3d.CLAMP, d3d.LESS)
    gpu("srv", 2, d3d.BUFFER_WORDS, 0, source)
    gpu("uav", 3, output)
    gpu.texture(4, d3d.R32_UINT, 1, [5000])
    gpu("table", 0, VIEWS, 0)
    gpu("table", 1, SAMPLERS, 0)
    gpu("root-cbv", 2, frame, 256)
    gpu("table", 3, VIEWS, 2)
    gpu.constants(4, [400, 2, *runtime_values, 12, 24, 512, 768])
    return output


def draw_webgpu(gpu, semantic):
    normal = 511 | 513 << 10 | 0 << 20 | 3 << 30
    vertices = [0] * 3 * FIRST_VERTEX + [value for corner in COVERING_TRIANGLE for value in (*corner, normal)]
    gpu("attribute", semantic, 1, d3d.RG32_FLOAT)
    gpu("attribute", semantic, 3, d3d.RGB10A2_UNORM)
    gpu("vertices", gpu.buffer(vertices), 0, 12)
    color, indices, decoded = gpu.draw(3, 1, FIRST_VERTEX, FIRST_INSTANCE)
    assert color == [1, 20, 300, 4000]
    assert indices == [FIRST_VERTEX, FIRST_INSTANCE, 400, 1]
    return decoded


def test_wgpu_dispatch(gpu, compile_for):
    compile_for("wgpu", "WGPU", HOSTS / "webgpu.wgsl", "-E", "compute_main", "-o", "c.dxil")
    set_pipeline(gpu, "c.dxil")
    words = gpu.dispatch([2, 3, 1], bind_as_wgpu(gpu, [2, 3, 1]))
    # wgpu's view runs to the end of the buffer, and it gives no length.
    assert words == [0] * 192 + [5430, 5460, 5490, 5520, 231, 128] + [0] * 58


def test_wgpu_draw(gpu, compile_for):
    stages = ["-E", "vertex_main", "-E", "fragment_main"]
    compile_for("wgpu", "WGPU", HOSTS / "webgpu.wgsl", *stages, "--pipeline", "--out-dir", ".")
    set_pipeline(gpu, "webgpu.vertex_main.dxil", "webgpu.fragment_main.dxil")
    bind_as_wgpu(gpu, [FIRST_VERTEX, FIRST_INSTANCE, 0])
    assert draw_webgpu(gpu, "LOC") == pytest.approx([511 / 1023, 513 / 1023, 0, 1])


def test_dawn_dispatch(gpu, compile_for):
    compile_for("dawn", "DAWN", HOSTS / "webgpu.wgsl", "-E", "compute_main", "-o", "c.dxil")
    set_pipeline(gpu, "c.dxil")
    words = gpu.dispatch([2, 3, 1], bind_as_dawn(gpu, [2, 3, 1]))
    # The input is bound with three elements, so the fourth invocation must not see the 40 behind them.
    assert words == [0] * 192 + [5430, 5460, 5490, 5490, 231, 3] + [0] * 58


def test_dawn_draw(gpu, compile_for, dxilc):
    compile_for("dawn", "DAWN", HOSTS / "webgpu.wgsl", "-E", "vertex_main", "-o", "v.dxil")
    compile_for("dawn", "DAWN", HOSTS / "webgpu.wgsl", "-E", "fragment_main", "-o", "p.dxil")
    dxilc("link", "v.dxil", "p.dxil")
    assert b"Sin" not in dxilc("disasm", "v.dxil").stdout
    set_pipeline(gpu, "v.dxil", "p.dxil")
    bind_as_dawn(gpu, [FIRST_VERTEX, FIRST_INSTANCE, 0])
    assert draw_webgpu(gpu, "TEXCOORD") == pytest.approx([1, -1, 0, -1])


# SDL.


def test_sdl_dispatch(gpu, compile_for, tmp_path):
    compile_for("sdl", "SDL_COMPUTE", spirv_of(HOSTS / "sdl.comp", tmp_path), "-o", "c.dxil")
    set_pipeline(gpu, "c.dxil")
    output = gpu.buffer()
    gpu("sampler", 0, d3d.WRAP, 0)
    gpu.texture(0, d3d.RGBA32_FLOAT, 2, TWO_TEXELS)
    gpu.texture(1, d3d.R32_UINT, 1, [5000])
    gpu("srv", 2, 4, 0, gpu.buffer([10, 20, 30, 40]))
    gpu("uav", 3, output)
    gpu("table", 0, SAMPLERS, 0)
    for slot in range(4):
        gpu("table", 1 + slot, VIEWS, slot)
    gpu("root-cbv", 5, gpu.buffer([3], offset=256), 256)
    assert gpu.dispatch([2, 1, 1], output)[:5] == [5032, 5062, 5092, 5122, 0]


def test_sdl_draw(gpu, compile_for, dxilc, tmp_path):
    compile_for("sdl", "SDL_GRAPHICS", spirv_of(HOSTS / "sdl.vert", tmp_path), "-o", "v.dxil")
    compile_for("sdl", "SDL_GRAPHICS", spirv_of(HOSTS / "sdl.frag", tmp_path), "-o", "p.dxil")
    dxilc("link", "v.dxil", "p.dxil")
    set_pipeline(gpu, "v.dxil", "p.dxil")
    gpu("srv", 0, 8, 0, gpu.buffer([9.0] * 4 + [0.5, 0.25, 0.125, 0.75]))
    gpu("sampler", 0, d3d.WRAP, 0)
    gpu.texture(1, d3d.RGBA32_FLOAT, 2, TWO_TEXELS)
    gpu("table", 0, VIEWS, 0)
    gpu("root-cbv", 1, gpu.buffer([1]), 0)
    gpu("table", 2, SAMPLERS, 0)
    gpu("table", 3, VIEWS, 1)
    gpu("root-cbv", 4, gpu.buffer([1.0, 10.0, 100.0, 1000.0]), 0)
    gpu("attribute", "TEXCOORD", 0, d3d.RG32_FLOAT)
    gpu("attribute", "TEXCOORD", 1, d3d.RG32_FLOAT)
    gpu("vertices", gpu.buffer([v for x, y in COVERING_TRIANGLE for v in (x + 8, y + 9, -8.0, -9.0)]), 0, 16)
    assert gpu.draw(1, 1) == [[1.5, 20.25, 300.125, 4000.75]]


# Godot.


def test_godot_dispatch(gpu, compile_for, dxilc, tmp_path):
    compile_for("godot", "GODOT_COMPUTE", spirv_of(HOSTS / "godot.comp", tmp_path), "-o", "c.dxil")
    dxilc("specialize", "c.dxil", "--override", "0=-9000", "-o", "set.dxil")
    set_pipeline(gpu, "set.dxil")
    values = gpu.buffer([10, 20, 30, 40], offset=256)
    gpu("cbv", 0, gpu.buffer([3]), 0)
    gpu.texture(1, d3d.R32_UINT, 1, [5000], writable=True)
    gpu.constants(0, [400])
    gpu("root-uav", 1, values, 256)
    gpu("table", 2, VIEWS, 0)
    assert gpu.dispatch([2, 1, 1], values)[63:69] == [0, -3570, -3540, -3510, -3480, 0]


def patch_as_godot(dxilc, path, values):
    """Godot overwrites seven bits of each of five bytes at the reflected offset, and signs the container itself."""
    data = int.from_bytes(path.read_bytes(), "little")
    for override in json.loads(dxilc("reflect", path).stdout)["overrides"]:
        signed = (d3d.word_of(values[override["id"]]) ^ 1 << 31) - (1 << 31)
        number = abs(signed) << 1 | (signed < 0)
        for chunk in range(5):
            at = override["bit_offset"] + 8 * chunk
            data = data & ~(0x7F << at) | (number >> 7 * chunk & 0x7F) << at
    path.write_bytes(data.to_bytes(path.stat().st_size, "little"))
    dxilc("sign", path)


def test_godot_draw(gpu, compile_for, dxilc, msdx, tmp_path):
    sources = [spirv_of(HOSTS / name, tmp_path) for name in ("godot.vert", "godot.frag")]
    compile_for("godot", "GODOT_GRAPHICS", *sources, "--pipeline", "--out-dir", ".")
    stages = [tmp_path / f"{source.stem}.main.dxil" for source in sources]
    for stage in stages:
        patch_as_godot(dxilc, stage, {0: -12, 1: -2.5, 2: 1})
        assert msdx.validate(stage).ok
    set_pipeline(gpu, *(stage.name for stage in stages))
    gpu.texture(0, d3d.RGBA32_FLOAT, 2, [0.0] * 8)
    gpu.texture(1, d3d.RGBA32_FLOAT, 2, TWO_TEXELS)
    gpu("sampler", 0, d3d.CLAMP, 0)
    gpu("sampler", 1, d3d.WRAP, 0)
    gpu.constants(0, [4.0, 1])
    gpu("table", 1, VIEWS, 0)
    gpu("table", 2, SAMPLERS, 0)
    gpu("attribute", "TEXCOORD", 0, d3d.RG32_FLOAT)
    gpu("vertices", gpu.buffer([value for corner in COVERING_TRIANGLE for value in corner]), 0, 8)
    assert gpu.draw(1, 2) == [[-0.5, -12, -10, 1], [0.5, -12, -10, 1]]  # in Vulkan, y = -1 is the top


# Hosts that take dxilc's root signature.


def test_a_generated_root_signature_holds_sampler_heaps_and_root_constants(gpu, dxilc):
    layout = ["--options", HOSTS / "wgpu.json"]
    dxilc("compile", HOSTS / "webgpu.wgsl", *layout, "--out-dir", ".")
    stages = ["webgpu.vertex_main.dxil", "webgpu.fragment_main.dxil"]
    dxilc("root-signature", *stages, *layout, "-o", "root")
    slots = json.loads(dxilc("reflect", "root").stdout)["root_signature"]
    slot = {f"{s['class']} {s['space']}:{s['register']}": s for s in slots}
    set_pipeline(gpu, *stages)
    gpu.constants(slot["cbv 0:0"]["parameter"], [400])
    gpu.constants(slot["cbv 1:3"]["parameter"], [FIRST_VERTEX, FIRST_INSTANCE])
    gpu("cbv", slot["cbv 1:1"]["offset"], webgpu_buffers(gpu)[0], 256)
    gpu.texture(slot["srv 0:0"]["offset"], d3d.RGBA32_FLOAT, 2, TWO_TEXELS)
    gpu.texture(slot["srv 0:1"]["offset"], d3d.R32_FLOAT, 1, [0.5])
    gpu("srv", slot["srv 0:2"]["offset"], 2, 4, gpu.buffer([7, 2047]))
    gpu("sampler", slot["sampler 0:0"]["offset"] + 7, d3d.WRAP, 0)
    gpu("sampler", slot["sampler 0:2048"]["offset"] + 2047, d3d.CLAMP, d3d.LESS)
    gpu("table", slot["srv 0:0"]["parameter"], VIEWS, 0)
    gpu("table", slot["sampler 0:0"]["parameter"], SAMPLERS, 0)
    assert draw_webgpu(gpu, "LOC")[3] == 1


def test_the_example_program(build_dir, tmp_path):
    source = ROOT / "examples/d3d12_compute.c"
    assert len(source.read_text().splitlines()) < 200
    library = build_dir / "libdxilc.a"
    program = d3d.build_with_vkd3d(tmp_path / "example", "-std=c11", "-I", ROOT / "include", source, library, "-lm")
    assert d3d.run_on_vkd3d(program).split() == [str(1000 + 3 * i * i) for i in range(16)]

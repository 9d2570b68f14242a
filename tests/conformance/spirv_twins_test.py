"""The stages that cannot run here do what DXC's code does for the same shader in HLSL."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from harness.sources import GLSL_STAGES
from harness.symbolic import Trace

TWINS = Path(__file__).parent / "twins"
RAY_STAGES = ["ray-generation", "intersection", "any-hit", "closest-hit", "miss", "callable"]
PROFILES = {"amplification": "as_6_5", "mesh": "ms_6_5"} | dict.fromkeys(RAY_STAGES, "lib_6_5")
SIGNATURES = {"storeVertexOutput": "outputs", "storePrimitiveOutput": "primitive_outputs"}
AUTO_BINDING_SPACE_TAG = "i32 5"


def metadata(listing, node):
    """A node with all that it names written out."""
    text = re.search(rf"^{node} = !{{(.*)}}$", listing, re.M)[1]
    return [metadata(listing, item) if re.fullmatch(r"!\d+", item) else item for item in text.split(", ")]


def properties(listing):
    """The last entry point's tags: its kind, sizes, topology and flags."""
    items = metadata(listing, re.search(r"^!dx.entryPoints = .*(!\d+)}", listing, re.M)[1])[-1]
    tags = dict(zip(items[::2], items[1::2], strict=True))
    tags.pop(AUTO_BINDING_SPACE_TAG, None)
    return tags


def names_in(listing, entry):
    """Resources by their registers, and signature elements by their semantics."""
    declarations = re.findall(r'\* (@\S+), !"[^"]*", i32 (\d+), i32 (\d+)', listing)
    names = {symbol: f"register {register} in space {space}" for symbol, space, register in declarations}
    for operation, signature in SIGNATURES.items():
        for i, element in enumerate(entry.get(signature, [])):
            names[operation, str(i)] = (element["semantic"], element["semantic_index"])
    return names


def describe(container, dxilc, msdx):
    listing = msdx.disasm(container).output.decode()
    reflection = json.loads(dxilc("reflect", container).stdout)
    (entry,) = reflection["entry_points"]
    trace = Trace(listing, names_in(listing, entry))
    kept = ["semantic", "semantic_index", "type", "columns", "interpolation"]
    return {
        "effects": trace.effects,
        "outputs": trace.unordered,
        "properties": properties(listing),
        "features": reflection["features"],
        "shared memory": reflection["shared_memory_size"],
        "signatures": [{tuple(map(e.get, kept)) for e in entry.get(kind, [])} for kind in SIGNATURES.values()],
        "resources": {tuple(r[key] for key in ["class", "kind", "space", "register"]) for r in reflection["resources"]},
    }


@pytest.mark.parametrize("stage", PROFILES)
def test_stage_matches_its_twin(stage, dxilc, msdx, tmp_path):
    source, define = TWINS / ("rays" if stage in RAY_STAGES else "meshes"), "-D" + stage.upper().replace("-", "_")
    spirv, ours, theirs = (tmp_path / name for name in ["in.spv", "ours.dxil", "theirs.dxil"])
    glslang = ["glslangValidator", "--target-env", "vulkan1.2", "-S", GLSL_STAGES[stage], define, "-o", spirv]
    subprocess.run([*glslang, source.with_suffix(".glsl")], check=True, capture_output=True)
    dxilc("compile", spirv, "--sm", "6.5", "--validator", "1.10", "-o", ours)
    verdict = msdx.validate(ours)
    assert verdict.ok, verdict.message
    twin = msdx.dxc(source.with_suffix(".hlsl"), "-T", PROFILES[stage], define)
    assert twin.ok, twin.message
    theirs.write_bytes(twin.output)

    expected = describe(theirs, dxilc, msdx)
    assert expected["effects"]
    for aspect, found in describe(ours, dxilc, msdx).items():
        assert found == expected[aspect], aspect

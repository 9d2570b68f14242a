"""What it costs to answer absurd inputs. Exits 1 if one takes over 2 seconds or 1 GB, or gets no clear answer."""

import struct
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import dxbc_shapes
from growth import shader
from measuring import from_glsl, measure, piped
from source_shapes import GLSL, WGSL, call_tree, wide_join

from harness import deep_dxil
from reference.msdx import Msdx

DEPTH, PARENTHESES, DOUBLINGS, ELEMENTS = 10_000, 10**6, 24, 10**8
NESTED, CALL_TREE, ARRAY = "10,000 nested blocks", "a call tree that doubles 24 times", "an array of 10^8 elements"
HEADER = "a header that claims 2^32 items"
ANSWERS = {0: "compiled", 1: "refused"}
SPIRV_BOUND_OFFSET, PART_COUNT_OFFSET = 12, 28

NESTED_SPIRV = """OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1 %void = OpTypeVoid %type = OpTypeFunction %void %bool = OpTypeBool
%true = OpConstantTrue %bool %main = OpFunction %void None %type %entry = OpLabel {} OpReturn OpFunctionEnd"""


def nested_spirv(scratch: Path) -> bytes:
    opened = [
        f"OpSelectionMerge %m{i} None OpBranchConditional %true %t{i} %m{i} %t{i} = OpLabel" for i in range(DEPTH)
    ]
    closed = [f"OpBranch %m{i} %m{i} = OpLabel" for i in reversed(range(DEPTH))]
    return piped(["spirv-as", "-"], NESTED_SPIRV.format("\n".join(opened + closed)).encode(), scratch)


def assembled(text: str, scratch: Path) -> bytes:
    scratch.write_text(text)
    with closing(Msdx()) as msdx:
        return msdx.assemble(scratch).output


def with_huge_count(language: str, offset: int, scratch: Path) -> bytes:
    data = bytearray(shader(language, "statements", 1, scratch))
    struct.pack_into("<I", data, offset, 2**32 - 1)
    return bytes(data)


def inputs(scratch: Path) -> Iterator[tuple[str, str, bytes]]:
    indexing = "a[x] = x; x = a[d0.v[1]];"
    yield "WGSL", NESTED, WGSL.shader(["if x > 1u {" * DEPTH, "}" * DEPTH]).encode()
    yield "WGSL", "a million parentheses", WGSL.shader([f"x = {'(' * PARENTHESES}x{')' * PARENTHESES};"]).encode()
    yield "WGSL", CALL_TREE, call_tree(WGSL, DOUBLINGS).encode()
    yield "WGSL", ARRAY, WGSL.shader([f"var a = array<u32, {ELEMENTS}>();", indexing]).encode()
    yield "WGSL", "20,000 variables, each set in its own case", wide_join(WGSL, 20_000).encode()
    yield "SPIR-V", NESTED, nested_spirv(scratch)
    yield "SPIR-V", CALL_TREE, from_glsl(call_tree(GLSL, DOUBLINGS), scratch)
    yield "SPIR-V", ARRAY, from_glsl(GLSL.shader([f"uint a[{ELEMENTS}];", indexing]), scratch)
    yield "SPIR-V", HEADER, with_huge_count("SPIR-V", SPIRV_BOUND_OFFSET, scratch)
    yield "DXBC", NESTED, dxbc_shapes.shader(["if_nz r0.x"] * DEPTH + ["endif"] * DEPTH)
    yield "DXBC", CALL_TREE, dxbc_shapes.call_tree(DOUBLINGS)
    yield "DXBC", ARRAY, dxbc_shapes.shader(["mov x0[r0.x + 0].x, r0.y"], [f"dcl_indexableTemp x0[{ELEMENTS}], 4"])
    yield "DXBC", HEADER, with_huge_count("DXBC", PART_COUNT_OFFSET, scratch)
    yield "DXIL", NESTED, assembled(deep_dxil.ifs(DEPTH), scratch)
    yield "DXIL", CALL_TREE, assembled(deep_dxil.calls(DOUBLINGS, each=2), scratch)
    yield "DXIL", ARRAY, assembled(deep_dxil.shared(f"[{ELEMENTS} x float]"), scratch)
    yield "DXIL", HEADER, with_huge_count("DXIL", PART_COUNT_OFFSET, scratch)


def main() -> int:
    print("| language | input | answer | ms | MB |\n| --- | --- | --- | --- | --- |")
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "shader"
        for language, name, data in inputs(scratch):
            scratch.write_bytes(data)
            cost = measure(scratch)
            answer = ANSWERS.get(cost.status, f"status {cost.status}")
            print(f"| {language} | {name} | {answer} | {1e3 * cost.seconds:.0f} | {cost.heap / 1e6:.1f} |", flush=True)
            failed |= cost.status not in ANSWERS or cost.seconds > 2 or cost.heap > 1e9
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

"""Damaged and extreme SPIR-V modules get an answer, with the word at fault, on a small stack."""

import random
import re
import struct
import subprocess

import pytest

from harness.sources import SHADERS, spirv_of

STACK_BYTES = 512 * 1024
START = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %f0 "main"
OpExecutionMode %f0 LocalSize 1 1 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%t0 = OpTypeInt 32 0
%one = OpConstant %t0 1
"""


@pytest.fixture
def module(tmp_path):
    return spirv_of(SHADERS / "spirv/pointer_arguments.comp", tmp_path).read_bytes()


def words_of(module):
    return list(struct.unpack(f"<{len(module) // 4}I", module))


def compile_bytes(dxilc, module, **more):
    return dxilc("compile", "-", "-o", "-", input=module, **more)


def assemble(text):
    return subprocess.run(["spirv-as", "-o", "-", "-"], input=text.encode(), capture_output=True, check=True).stdout


def function(number, body):
    return f"%f{number} = OpFunction %void None %function\n%l{number} = OpLabel\n{body}\nOpReturn\nOpFunctionEnd\n"


def call_tree(depth, calls, types=1):
    """The innermost function is the first to name the deepest type."""
    declarations = "".join(f"%t{i + 1} = OpTypeArray %t{i} %one\n" for i in range(types))
    declarations += f"%pointer = OpTypePointer Function %t{types}\n"
    callers = (
        function(i, "\n".join(f"%r{i}_{k} = OpFunctionCall %void %f{i + 1}" for k in range(calls)))
        for i in range(depth)
    )
    innermost = function(depth, f"%v = OpVariable %pointer Function\n%x = OpLoad %t{types} %v\nOpStore %v %x")
    return assemble(START + declarations + "".join(callers) + innermost)


def test_either_byte_order_gives_the_same(dxilc, module):
    swapped = struct.pack(f">{len(module) // 4}I", *words_of(module))
    assert compile_bytes(dxilc, swapped).stdout == compile_bytes(dxilc, module).stdout


def test_an_instruction_past_the_end_is_reported_at_its_word(dxilc, module):
    done = compile_bytes(dxilc, module + struct.pack("<I", 9 << 16), status=1)
    assert f"word {len(module) // 4}: error: the instruction claims 9 words" in done.stderr


def test_a_huge_bound_is_refused(dxilc, module):
    done = compile_bytes(dxilc, module[:12] + b"\xff" * 4 + module[16:], status=1)
    assert "word 3: error: the module's bound" in done.stderr


def test_a_changed_word_compiles_or_is_reported_with_its_place(dxilc, module):
    chance, refused = random.Random(1), 0
    for _ in range(150):
        words = words_of(module)
        words[chance.randrange(5, len(words))] = chance.choice([chance.randrange(words[3]), chance.choice(words)])
        done = compile_bytes(dxilc, struct.pack(f"<{len(words)}I", *words), status=None)
        assert done.returncode in (0, 1, 3) and "please report" not in done.stderr
        assert not done.returncode or re.search(r"word \d+: error|no entry point", done.stderr), done.stderr
        refused += done.returncode != 0
    assert refused > 50


@pytest.mark.usefixtures("posix_only", "without_sanitisers")
def test_the_deepest_nesting_fits_a_small_stack(dxilc):
    resource = pytest.importorskip("resource")
    deepest = call_tree(300, 1, types=295)
    compile_bytes(dxilc, deepest, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES,) * 2))


@pytest.mark.parametrize(
    ("shape", "message"),
    [((301, 1), "nests calls more than 300 deep"), ((1, 1, 400), "more than 300 deep"), ((24, 2), "past the limit")],
)
def test_past_a_limit_is_an_error(dxilc, shape, message):
    assert message in compile_bytes(dxilc, call_tree(*shape), status=1).stderr


def test_check_reads_the_code_of_every_entry_point(dxilc):
    body = "%v = OpVariable %pointer Function\nOpStore %v {}"
    declarations = START + "%pointer = OpTypePointer Function %t0\n"
    right, wrong = (assemble(declarations + function(0, body.format(stored))) for stored in ("%one", "%v"))
    dxilc("check", "-", input=right)
    assert "OpStore" in dxilc("check", "-", input=wrong, status=1).stderr


def test_limit_that_only_validation_finds_is_not_called_a_fault(dxilc, tmp_path):
    source, too_large = SHADERS / "spirv/mesh_outputs_too_large.mesh", tmp_path / "mesh.spv"
    subprocess.run(["glslangValidator", "--target-env", "vulkan1.2", source, "-o", too_large], check=True)
    assert "please report" not in dxilc("compile", too_large, "-o", tmp_path / "out", status=3).stderr


OUTPUT_NAMED_AS_A_TYPE = """
OpCapability MeshShadingEXT
OpExtension "SPV_EXT_mesh_shader"
OpMemoryModel Logical GLSL450
OpEntryPoint MeshEXT %main "main" %out
OpExecutionMode %main OutputVertices 1
OpExecutionMode %main OutputPrimitivesEXT 1
OpExecutionMode %main OutputTrianglesEXT
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %out Location 0
OpDecorate %unused DescriptorSet 0
OpDecorate %unused Binding 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%1u = OpConstant %uint 1
%vertices = OpTypeArray %uint %1u
%to_vertices = OpTypePointer Output %vertices
%out = OpVariable %to_vertices Output
%wrong = OpTypeArray %out %1u
%to_wrong = OpTypePointer UniformConstant %wrong
%unused = OpVariable %to_wrong UniformConstant
%main = OpFunction %void None %function
%entry = OpLabel
OpReturn
OpFunctionEnd
"""


def test_reflection_refuses_a_variable_that_the_type_of_an_unused_binding_names(dxilc, tmp_path):
    module = tmp_path / "mesh.spv"
    module.write_bytes(assemble(OUTPUT_NAMED_AS_A_TYPE))
    assert "is named where a type or a constant must be" in dxilc("reflect", module, status=1).stderr

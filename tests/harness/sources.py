"""Turns a test's file into what dxilc takes: WGSL as it is, SPIR-V, DXBC or DXIL."""

import subprocess

from .programs import ROOT

SHADERS = ROOT / "tests/shaders"
# fmt: off
GLSL_STAGES = {
    "vertex": "vert", "hull": "tesc", "domain": "tese", "geometry": "geom", "pixel": "frag", "compute": "comp",
    "mesh": "mesh", "amplification": "task", "ray-generation": "rgen", "intersection": "rint", "any-hit": "rahit",
    "closest-hit": "rchit", "miss": "rmiss", "callable": "rcall",
}
# fmt: on
HLSL_PROFILES = {"vertex": "vs", "hull": "hs", "domain": "ds", "geometry": "gs", "pixel": "ps", "compute": "cs"}
NEED_MICROSOFTS_TOOLS = {".hlsl", ".ll"}


def all_shader_tests():
    return sorted(path for path in SHADERS.rglob("*") if path.is_file())


def name_of(path):
    return str(path.relative_to(SHADERS))


def _run_tool(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command[0]} refuses the test's source:\n{done.stdout}{done.stderr}"


def spirv_of(glsl, folder):
    """Compiles a GLSL file whose extension names its stage."""
    output = folder / f"{glsl.name}.spv"
    _run_tool("glslangValidator", "-V", "--target-env", "vulkan1.1", glsl, "-o", output)
    return output


def _from_glsl(test, stage, output):
    if stage:
        picks_stage = ["-S", GLSL_STAGES[stage.name], "-D" + stage.name.upper().replace("-", "_")]
    else:
        picks_stage = []
    target = [] if "--target-env" in test.tool_arguments else ["--target-env", "vulkan1.2"]
    _run_tool("glslangValidator", "-V", *target, *picks_stage, *test.tool_arguments, test.path, "-o", output)


def _from_microsofts_tools(test, stage, output, msdx):
    if test.path.suffix == ".ll":
        reply = msdx.assemble(test.path)
    else:
        model, *more = test.tool_arguments or ["5_0"]
        profile = HLSL_PROFILES[stage.name if stage else "compute"]
        reply = msdx.fxc(test.path, f"{profile}_{model}", stage and stage.entry or "main", *more)
    assert reply.ok, f"Microsoft's tools refuse the test's source:\n{reply.message}"
    output.write_bytes(reply.output)


def make_input(test, stage, folder, msdx):
    """The file to compile for one `stage` directive, or for the whole test if `stage` is None."""
    output = folder / f"{stage.name if stage else 'shader'}.in"
    if test.path.suffix == ".wgsl":
        return test.path
    if test.path.suffix == ".spvasm":
        target = [] if "--target-env" in test.tool_arguments else ["--target-env", "spv1.5"]
        _run_tool("spirv-as", *target, *test.tool_arguments, test.path, "-o", output)
    elif test.path.suffix in NEED_MICROSOFTS_TOOLS:
        _from_microsofts_tools(test, stage, output, msdx)
    else:
        _from_glsl(test, stage, output)
    return output

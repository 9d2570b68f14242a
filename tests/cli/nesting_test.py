"""The deepest nesting that dxilc takes, of each kind, runs on a 512 KiB stack; and so does the refusal of more."""

import subprocess

import pytest

from dxbc.assembler import assemble

STACK_KIB = 512
ABSURD = 3000
COMPILED, REFUSED = 0, 1


def wgsl(body, declarations=""):
    data = "@group(0) @binding(0) var<storage, read_write> d: array<u32>;"
    return (
        f"{data}\n{declarations}\n@compute @workgroup_size(1) fn main() {{ var x = d[0]; {body} d[0] = x; }}".encode()
    )


def chain(first, each, depth):
    """`each` makes link {1} from link {0}."""
    return "\n".join([first, *(each.format(i, i + 1) for i in range(depth))])


def calls(body, depth):
    functions = chain("fn f0(x: u32) -> u32 { return d[x]; }", f"fn f{{1}}(x: u32) -> u32 {{{{ {body} }}}}", depth)
    return wgsl(f"x = f{depth}(x);", functions)


def structs(depth, space):
    types = chain("struct S0 { m: u32 }", "struct S{1} {{ m: S{0} }}", depth)
    use = f"let copy = s; var t = S{depth}(); if x > 1 {{ t = copy; }} x = t{'.m' * (depth + 1)};"
    return wgsl(use, f"{types} {space} s: S{depth};")


def expression_in_statements(depth):
    """The deepest statements, around the deepest expression that they can then hold."""
    return wgsl(f"{'if x > 1 {' * 254} x = {'max(1, ' * depth}x{')' * depth}; {'}' * 254}")


WGSL = {
    "blocks": lambda n: wgsl("{" * n + "x++;" + "}" * n),
    "ifs": lambda n: wgsl("if x > 1 { x = d[x];" * n + "}" * n),
    "else_ifs": lambda n: wgsl("".join(f"if x == {i} {{ x = d[x]; }} else " for i in range(n)) + "{}"),
    "loops": lambda n: wgsl("while x > 1 { x = d[x];" * n + "}" * n),
    "continuing": lambda n: wgsl("loop { if x > 1 { break; } continuing { x = d[x];" * n + "}}" * n),
    "switches": lambda n: wgsl("switch x { case 1 {} default { x = d[x];" * n + "}}" * n),
    "parentheses": lambda n: wgsl(f"x = {'(' * n}x{')' * n};"),
    "operators": lambda n: wgsl(f"x = x{' * d[1]' * n};"),
    "negations": lambda n: wgsl(f"x = {'~' * n}x;"),
    "short_circuits": lambda n: wgsl(f"if {'d[x] > 1 && (' * n}x > 1{')' * n} {{ x++; }}"),
    "indices": lambda n: wgsl(f"x = {'d[' * n}x{']' * n};"),
    "constructors": lambda n: wgsl(f"x = {'vec2u(1, ' * n}x{').y' * n};"),
    "user_calls": lambda n: wgsl(f"x = {'f(' * n}x{')' * n};", "fn f(x: u32) -> u32 { return d[x]; }"),
    "samples": lambda n: wgsl(
        f"x = {'textureLoad(t, ' * n}x{', 0).x' * n};", "@group(0) @binding(1) var t: texture_1d<u32>;"
    ),
    "constant_calls": lambda n: wgsl(f"x = {'max(1u, ' * n}2u{')' * n};"),
    "builtins_in_statements": expression_in_statements,
    "call_chain": lambda n: calls("return f{0}(x) + 1;", n),
    "calls_in_loops": lambda n: calls("var y = x; while y > 1 {{ y = max(f{0}(y), 1); }} return y;", n),
    "constants": lambda n: wgsl(f"x += c{n};", chain("const c0 = 1u;", "const c{1} = c{0} + 1;", n)),
    "overrides": lambda n: wgsl(f"x += c{n};", chain("override c0 = 1u;", "override c{1} = c{0} + 1;", n)),
    "aliases": lambda n: wgsl(f"x = T{n}(x);", chain("alias T0 = u32;", "alias T{1} = T{0};", n)),
    "arrays": lambda n: wgsl(f"var a = {'array<' * n}u32{', 1>' * n}(); let b = a; x = b{'[x]' * n};"),
    "array_values": lambda n: wgsl(f"let a = {'array(' * n}1{')' * n}; x = u32(a{'[x]' * n});"),
    "private_structs": lambda n: structs(n, "var<private>"),
    "workgroup_structs": lambda n: structs(n, "var<workgroup>"),
    "storage_structs": lambda n: structs(n, "@group(1) @binding(0) var<storage>"),
    "comments": lambda n: wgsl("/*" * n + "*/" * n),
}


def spirv(body, declarations="", functions="", decorations=""):
    text = f"""OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1 {decorations}
        %void = OpTypeVoid %fn = OpTypeFunction %void %bool = OpTypeBool %T0 = OpTypeInt 32 0 %c0 = OpConstant %T0 1
        %shared = OpTypePointer Workgroup %T0 %d = OpVariable %shared Workgroup {declarations} {functions}
        %main = OpFunction %void None %fn %entry = OpLabel %x = OpLoad %T0 %d %test = OpIEqual %bool %x %c0
        {body} OpReturn OpFunctionEnd"""
    command = ["spirv-as", "--target-env", "spv1.3", "-", "-o", "-"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def nest(opening, closing, depth):
    return "\n".join([opening.format(i) for i in range(depth)] + [closing.format(i) for i in reversed(range(depth))])


STEP = "%y{0} = OpLoad %T0 %d %z{0} = OpIAdd %T0 %y{0} %x OpStore %d %z{0} %t{0} = OpIEqual %bool %y{0} %c0 "


def spirv_ifs(depth):
    opening = STEP + "OpSelectionMerge %m{0} None OpBranchConditional %t{0} %b{0} %m{0} %b{0} = OpLabel"
    return spirv(nest(opening, "OpBranch %m{0} %m{0} = OpLabel", depth))


def spirv_loops(depth):
    header = "OpLoopMerge %m{0} %k{0} None OpBranchConditional %t{0} %b{0} %m{0} %b{0} = OpLabel"
    closing = "OpBranch %k{0} %k{0} = OpLabel OpBranch %h{0} %m{0} = OpLabel"
    return spirv(nest("OpBranch %h{0} %h{0} = OpLabel " + STEP + header, closing, depth))


def spirv_calls(depth):
    start = "OpFunction %void None %fn"
    first = f"%f0 = {start} %l0 = OpLabel OpStore %d %c0 OpReturn OpFunctionEnd"
    each = f"%f{{1}} = {start} %l{{1}} = OpLabel %r{{1}} = OpFunctionCall %void %f{{0}} OpReturn OpFunctionEnd"
    return spirv(f"%r = OpFunctionCall %void %f{depth}", functions=chain(first, each, depth))


def spirv_types(each, depth):
    types = chain("", each + " %c{1} = OpConstantComposite %T{1} %c{0}", depth)
    variable = f"%p = OpTypePointer Workgroup %T{depth} %v = OpVariable %p Workgroup"
    use = f"%a = OpLoad %T{depth} %v OpStore %v %c{depth} %e = OpCompositeExtract %T0 %a {'0 ' * depth} OpStore %d %e"
    return spirv(use, f"{types} {variable}")


SPIRV = {
    "ifs": spirv_ifs,
    "loops": spirv_loops,
    "calls": spirv_calls,
    "structs": lambda n: spirv_types("%T{1} = OpTypeStruct %T{0}", n),
    "arrays": lambda n: spirv_types("%T{1} = OpTypeArray %T{0} %c0", n),
    "constants": lambda n: spirv(f"OpStore %d %c{n}", chain("", "%c{1} = OpSpecConstantOp %T0 IAdd %c{0} %c0", n)),
}

LOAD = "ld_raw r0.x, r0.x, u0.xxxx"


def dxbc(body, subroutines=(), declarations=()):
    head = ["cs_5_0", "dcl_uav_raw u0", "dcl_temps 1", *declarations, "dcl_thread_group 1, 1, 1", LOAD]
    return bytes(assemble([*head, *body, "store_raw u0.x, l(0), r0.x", "ret", *subroutines]).data)


def dxbc_calls(depth):
    callers = [line for i in range(depth) for line in (f"label label{i}", LOAD, f"call label{i + 1}", "ret")]
    return dxbc(["call label0"], [*callers, f"label label{depth}", "ret"])


DXBC = {
    "ifs": lambda n: dxbc(["if_nz r0.x", LOAD] * n + ["endif"] * n),
    "loops": lambda n: dxbc(["loop", "breakc_z r0.x", LOAD] * n + ["endloop"] * n),
    "switches": lambda n: dxbc(["switch r0.x", "case l(1)", LOAD] * n + ["break", "endswitch"] * n),
    "calls": dxbc_calls,
}

# What the specifications' limits say that a consumer takes.
REQUIRED = {"wgsl-ifs": 127, "spirv-ifs": 1023, "spirv-loops": 1023, "spirv-structs": 255, "dxbc-ifs": 64}
LANGUAGES = {"wgsl": WGSL, "spirv": SPIRV, "dxbc": DXBC}
SHAPES = {f"{language}-{name}": shape for language, shapes in LANGUAGES.items() for name, shape in shapes.items()}


@pytest.mark.parametrize("name", SHAPES)
def test_deepest_fits_the_stack(name, program, tmp_path):
    def compiles(depth):
        (tmp_path / "shader").write_bytes(SHAPES[name](depth))
        done = program("small_stack")(STACK_KIB, "shader", status=None)
        assert done.returncode in (COMPILED, REFUSED), f"exit {done.returncode} at depth {depth}\n{done.stderr[:500]}"
        assert done.returncode == COMPILED or depth > 15, done.stderr
        return done.returncode == COMPILED

    taken, refused = 15, ABSURD
    assert compiles(taken)
    assert compiles(REQUIRED.get(name, taken))
    if compiles(refused):
        return
    while refused - taken > 1:
        middle = (taken + refused) // 2
        taken, refused = (middle, refused) if compiles(middle) else (taken, middle)

"""Compute shaders, in WGSL or GLSL, that hold any number of one thing. Nothing in them folds away."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Syntax:
    """Format strings, whose fields are the name, then the value or number."""

    variable: str
    constant: str
    function: str
    binding: str
    case: str
    main: str

    def switch(self, arms: list[str]) -> list[str]:
        cases = [self.case.format(f"case {i}u", arm) for i, arm in enumerate(arms)]
        return ["switch (x) {", *cases, self.case.format("default", ""), "}"]

    def shader(self, body: list[str], declarations: list[str] | None = None) -> str:
        steps = [self.variable.format("x", "d0.v[0]"), *body, "d0.v[0] = x;"]
        return self.main.format("\n".join([self.binding.format(0), *(declarations or [])]), "\n".join(steps))


WGSL = Syntax(
    variable="var {} = {};",
    constant="const {} = {};",
    function="fn {}(x: u32) -> u32 {{ return {}; }}",
    binding="@group(0) @binding({0}) var<storage, read_write> d{0}: Data;",
    case="{}: {{ {} }}",
    main="struct Data {{ v: array<u32> }}\n{}\n@compute @workgroup_size(1) fn main() {{\n{}\n}}",
)
GLSL = Syntax(
    variable="uint {} = {};",
    constant="const uint {} = {};",
    function="uint {}(uint x) {{ return {}; }}",
    binding="layout(binding = {0}) buffer Data{0} {{ uint v[]; }} d{0};",
    case="{}: {{ {} break; }}",
    main="#version 450\n{}\nvoid main() {{\n{}\n}}",
)


def statements(syntax: Syntax, count: int) -> str:
    return syntax.shader([f"x = (x * 3u) ^ (x >> {i % 31 + 1}u);" for i in range(count)])


def branches(syntax: Syntax, count: int) -> str:
    return syntax.shader([f"if (x > {i}u) {{ d0.v[{i}] = x; x = x ^ d0.v[1]; }}" for i in range(count)])


def loops(syntax: Syntax, count: int) -> str:
    counted = f"for ({syntax.variable.format('i', '0u')} i < d0.v[1]; i++) {{ x = (x * 3u) ^ i; }}"
    return syntax.shader([counted, "while (x > d0.v[2]) { x = x ^ d0.v[x]; }"] * (count // 2))


def variables(syntax: Syntax, count: int) -> str:
    """All are written in one loop, and live from its start to its end."""
    declared = [syntax.variable.format(f"v{i}", f"d0.v[{i}]") for i in range(count)]
    changed = [f"v{i} = (v{i} * 3u) ^ x;" for i in range(count)]
    used = [f"x = (x * 3u) ^ v{i};" for i in range(count)]
    return syntax.shader([*declared, "while (x > 9u) {", *changed, "x = d0.v[x]; }", *used])


def cases(syntax: Syntax, count: int) -> str:
    return syntax.shader(syntax.switch([f"x = d0.v[{i}] * 3u;" for i in range(count)]))


def with_variables(syntax: Syntax, count: int, writes: list[str]) -> str:
    declared = [syntax.variable.format(f"v{i}", "0u") for i in range(count)]
    return syntax.shader([*declared, *writes, *(f"x = (x * 3u) ^ v{i};" for i in range(count))])


def merges(syntax: Syntax, count: int) -> str:
    """Each variable is written in a branch of its own, and all are read at the end."""
    return with_variables(syntax, count, [f"if (x > {i}u) {{ v{i} = d0.v[{i}]; }}" for i in range(count)])


def wide_join(syntax: Syntax, count: int) -> str:
    """Each variable is written in a case of its own, so the DXIL has count * count operands of phis."""
    return with_variables(syntax, count, syntax.switch([f"v{i} = d0.v[{i}];" for i in range(count)]))


def functions(syntax: Syntax, count: int) -> str:
    declared = [syntax.function.format(f"f{i}", f"(x * 3u) ^ (x + {i}u)") for i in range(count)]
    return syntax.shader([f"x = f{i}(x);" for i in range(count)], declared)


def bindings(syntax: Syntax, count: int) -> str:
    numbers = range(1, count + 1)
    return syntax.shader([f"x = x ^ d{i}.v[x];" for i in numbers], [syntax.binding.format(i) for i in numbers])


def constants(syntax: Syntax, count: int) -> str:
    declared = [syntax.constant.format(f"c{i}", f"{7 * i + 3}u") for i in range(count)]
    return syntax.shader([f"x = (x * 3u) ^ c{i};" for i in range(count)], declared)


def call_tree(syntax: Syntax, depth: int) -> str:
    """Each function calls the one before it twice."""
    declared = [syntax.function.format("f0", "(x * 3u) ^ (x >> 1u)")]
    declared += [syntax.function.format(f"f{i + 1}", f"f{i}(f{i}(x))") for i in range(depth)]
    return syntax.shader([f"x = f{depth}(x);"], declared)


SHAPES: dict[str, Callable[[Syntax, int], str]] = {
    shape.__name__: shape
    for shape in (statements, branches, cases, loops, variables, merges, functions, bindings, constants)
}

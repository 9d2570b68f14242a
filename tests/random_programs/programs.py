"""A whole compute shader and its buffers, from a seed."""

from dataclasses import dataclass, replace
from random import Random

from .expressions import Expressions, Function, Name, Scope
from .statements import Body
from .types import BOOL, F32, I32, U32, Type, array, declaration, matrix, random_bytes, structure, vector

INVOCATIONS = 4  # each has inputs of its own, so that control flow diverges, and writes only memory of its own


@dataclass(frozen=True)
class Program:
    wgsl: str
    buffers: list[tuple[str, bytes]]  # by binding: how it is bound, and its contents


def _random_types(rng: Random) -> list[Type]:
    types = [I32, U32, matrix(rng.randint(2, 4), rng.randint(2, 4))]
    types += [vector(scalar, rng.randint(2, 4)) for scalar in (I32, U32, rng.choice([F32, BOOL]))]
    for i in range(rng.randint(3, 6)):
        small = [type_ for type_ in types if type_.size <= 100]
        if rng.random() < 0.5:
            types.append(structure(f"S{i}", rng.choices([*small, F32, BOOL], k=rng.randint(1, 4))))
        else:
            element = rng.choice(small)
            types.append(array(element, rng.choice([1, 2, 3, 4, 5, 8, 20, 70] if element.size <= 8 else [1, 2, 3, 5])))
    return types


def _parameter(name: Name) -> str:
    if not name.space:
        return f"{name.text}: {name.type.name}"
    return f"{name.root}: ptr<{name.space}, {name.type.name}{', read_write' if name.space == 'storage' else ''}>"


class _Generator:
    def __init__(self, seed: int) -> None:
        self.rng = rng = Random(seed)
        self.types = _random_types(rng)
        shareable = [type_ for type_ in self.types if not type_.holds(BOOL)]
        self.constants, self.input, self.output = (
            structure(name, [I32, U32, *rng.choices(shareable, k=2)]) for name in ("Constants", "Input", "Output")
        )
        self.state, self.tile, self.table = rng.choices(self.types, k=3)
        self.globals = [
            Name("table", self.table, is_constant=True),
            Name("constants", self.constants),
            Name("tiles[id]", self.tile, "workgroup"),
            Name("outputs[id]", self.output, "storage"),
            Name("state", self.state, "private"),
            Name("inputs[id]", self.input),
        ]
        # Only `main` names these, so it may pass pointers to them without breaking the rules on aliasing.
        self.lent = [
            Name("lent_state", self.state, "private", "lent_state"),
            Name("lent_outputs[id]", self.output, "storage", "lent_outputs"),
        ]
        self.expressions = Expressions(rng, Scope([]))
        self.functions: list[Function] = []

    def _body(self, names: list[Name], result: Type | None, statement_count: int) -> Body:
        self.expressions.scope = Scope([*self.globals, *names], self.functions)
        return Body(self.expressions, self.types, result, statement_count)

    def _random_parameter(self, name: str) -> Name:
        chance, type_ = self.rng.random(), self.rng.choice([I32, U32, self.rng.choice(self.types)])
        if chance < 0.1:
            return replace(self.rng.choice(self.lent), text=f"(*{name})", root=name)
        return Name(f"(*{name})", type_, "function", name) if chance < 0.4 else Name(name, type_)

    def _function(self) -> list[str]:
        rng, name = self.rng, f"f{len(self.functions)}"
        parameters = [self._random_parameter(f"a{i}") for i in range(rng.randrange(4))]
        result = rng.choice([None, I32, U32, I32, U32, BOOL, rng.choice(self.types)])
        body = self._body(parameters, result, rng.randint(1, 8))
        body.write(may_return=True)
        self.functions.append(Function(name, parameters, result, self.expressions.scope.cost + 10))
        arrow = f" -> {result.name}" if result else ""
        return [f"fn {name}({', '.join(map(_parameter, parameters))}){arrow} {{", *body.lines, "}"]

    def _main(self) -> list[str]:
        body = self._body(self.lent, None, self.rng.randint(8, 24))
        body.write(may_return=self.rng.random() < 0.2)
        for name in self.expressions.scope.names:
            if name.space and name.space != "storage":
                body.observe(name)
        return [
            "fn run() {",
            *body.lines,
            "}",
            f"@compute @workgroup_size({INVOCATIONS}) fn main(@builtin(local_invocation_index) index: u32) "
            # lavapipe can crash when a constant buffer is first read inside a divergent branch.
            "{ id = index; trace = constants.m1; run(); traces[id] = trace; }",
        ]

    def _bindings(self) -> list[tuple[str, str, Type]]:
        return [
            ("uniform", "constants", self.constants),
            ("read", "inputs", array(self.input, INVOCATIONS)),
            ("read_write", "outputs", array(self.output, INVOCATIONS)),
            ("read_write", "lent_outputs", array(self.output, INVOCATIONS)),
            ("read_write", "traces", array(U32, INVOCATIONS)),
        ]

    def program(self) -> Program:
        types = (*self.types, self.constants, self.input, self.output)
        lines = [declaration(type_) for type_ in types if type_.kind == "struct"]
        for binding, (access, name, type_) in enumerate(self._bindings()):
            space = access if access == "uniform" else f"storage, {access}"
            lines.append(f"@group(0) @binding({binding}) var<{space}> {name}: {type_.name};")
        literal = self.expressions.literal
        lines += [
            f"const table = {literal(self.table)};",
            f"var<workgroup> tiles: {array(self.tile, INVOCATIONS).name};",
            f"var<private> state = {literal(self.state)};",
            f"var<private> lent_state: {self.state.name};",
            "var<private> id: u32;",
            "var<private> trace: u32;",
        ]
        for _ in range(self.rng.randrange(5)):
            lines += self._function()
        lines += self._main()
        for type_, name in self.expressions.hidden_types.items():
            lines.append(f"fn {name}(x: {type_.name}) -> {type_.name} {{ return x; }}")
        buffers = [(access, random_bytes(self.rng, type_)) for access, _, type_ in self._bindings()]
        return Program("\n".join(lines) + "\n", buffers)


def generate(seed: int) -> Program:
    return _Generator(seed).program()

"""Random function bodies. A loop's control stands on the lines that open and close it, so removing whole statements
leaves a program that still ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count

from .expressions import Expressions, Name
from .types import BOOL, F32, I32, U32, Type, vector

MOST_DEPTH = 4
MOST_REPEATS = 60


@dataclass(frozen=True)
class Place:
    """What may stand here."""

    depth: int = 0
    may_break: bool = False
    may_continue: bool = False
    may_return: bool = True


class Body:
    def __init__(self, expressions: Expressions, types: list[Type], result: Type | None, statement_count: int) -> None:
        self.lines: list[str] = []
        self._e = expressions
        self._rng = expressions.rng
        self._scope = expressions.scope
        self._types = types
        self._result = result
        self._left = statement_count
        self._numbers = count()
        self._indent = 1
        self._loop_depth = 0

    def write(self, may_return: bool) -> None:
        while self._left > 0:
            self._statement(Place(may_return=may_return))
        for name in self._scope.names[-4:]:
            self.observe(name)
        if self._result:
            self._return()

    def observe(self, name: Name) -> None:
        """Mixes a part of `name` into the trace that the program outputs."""
        scalar = self._rng.choice([scalar for scalar in (I32, U32, F32, BOOL) if name.type.holds(scalar)])
        self._line(f"trace = trace * 31 + u32({self._e.path(name, scalar, 1)});")

    def _line(self, text: str) -> None:
        self.lines.append("    " * self._indent + text)

    def _value(self, type_: Type) -> str:
        return self._e.value(type_, self._rng.choice([0, 1, 1, 2, 2, 3]))

    def _condition(self) -> str:
        return self._e.boolean(BOOL, self._rng.choice([0, 0, 1, 2]))

    def _part_of(self, type_: Type) -> Type:
        while type_.parts and self._rng.random() < 0.7:
            type_ = self._rng.choice(type_.parts)
        return type_

    def _writable(self) -> Name:
        return self._e.choose_name([name for name in self._scope.names if name.space])

    def _statement(self, place: Place) -> None:
        self._left -= 1
        self._scope.cost += self._scope.repeats
        kind = self._rng.choices(range(9), [18, 30, 10, 7, 3, 15, 10, 4, 7])[0]
        if kind < 5 or place.depth == MOST_DEPTH:
            [self._declare, self._assign, self._observe_any, self._call, self._point][kind % 5]()
        else:
            [self._if, self._loop, self._switch, self._leave_if][kind - 5](replace(place, depth=place.depth + 1))

    def _declare(self) -> None:
        type_ = self._rng.choice([I32, U32, I32, U32, BOOL, *self._rng.choices(self._types, k=3)])
        name, keyword = f"v{next(self._numbers)}", self._rng.choice(["var", "var", "let"])
        is_zero = keyword == "var" and self._rng.random() < 0.2
        # In a loop, Dawn on Vulkan zeroes a variable with no initializer only the first time.
        zero = f" = {type_.name}()" if self._loop_depth else ""
        self._line(f"{keyword} {name}: {type_.name}{zero if is_zero else ' = ' + self._value(type_)};")
        self._scope.names.append(Name(name, type_, "function", name) if keyword == "var" else Name(name, type_))

    def _point(self) -> None:
        whole, pointer = self._writable(), f"p{next(self._numbers)}"
        type_ = whole.type if whole.type.kind in ("scalar", "vector") else self._rng.choice(whole.type.parts)
        self._line(f"let {pointer} = {self._e.address(whole, type_, 2)};")
        self._scope.names.append(replace(whole, text=f"(*{pointer})", type=type_))

    def _assign(self) -> None:
        name = self._writable()
        type_ = self._part_of(name.type)
        target, chance = self._e.path(name, type_, 2), self._rng.random()
        if type_ in (I32, U32) and chance < 0.1:
            self._line(f"{target}{self._rng.choice(['++', '--'])};")
        elif type_.kind in ("scalar", "vector") and type_.scalar in (I32, U32) and chance < 0.5:
            self._line("{} {}= {};".format(target, *self._e.integer_operation(type_, 2)))
        elif type_.kind == "vector" and chance > 0.9:
            letters = "".join(self._rng.sample("xyzw"[: type_.width], 2))
            self._line(f"{target}.{letters} = {self._value(vector(type_.scalar, 2))};")
        else:
            self._line(f"{target} = {self._value(type_)};")

    def _observe_any(self) -> None:
        self.observe(self._e.choose_name(self._scope.names))

    def _call(self) -> None:
        if call := self._e.call(self._scope.functions, 1):
            self._line(f"{call};")

    def _return(self) -> None:
        self._line(f"return {self._value(self._result)};" if self._result else "return;")

    def _leave(self, place: Place) -> None:
        ways = ["break;"] * 2 * place.may_break + ["continue;"] * 2 * place.may_continue + [""] * place.may_return
        if not ways:
            return
        if way := self._rng.choice(ways):
            self._line(way)
        else:
            self._return()

    @contextmanager
    def _nested(self, opening: str) -> Iterator[None]:
        self._line(opening)
        self._indent += 1
        name_count = len(self._scope.names)
        yield
        del self._scope.names[name_count:]
        self._indent -= 1

    def _statements(self, place: Place) -> None:
        for _ in range(self._rng.choice([1, 1, 2, 3, 4]) if self._left > 0 else 1):
            self._statement(place if self._left > 0 else replace(place, depth=MOST_DEPTH))

    def _block(self, opening: str, place: Place) -> None:
        with self._nested(opening):
            first_name = len(self._scope.names)
            self._statements(place)
            for name in self._scope.names[first_name:][-2:]:
                self.observe(name)
            if self._rng.random() < 0.12:
                self._leave(place)

    def _leave_if(self, place: Place) -> None:
        with self._nested(f"if {self._condition()} {{"):
            self._leave(place)
        self._line("}")

    def _if(self, place: Place) -> None:
        self._block(f"if {self._condition()} {{", place)
        while self._rng.random() < 0.2:
            self._block(f"}} else if {self._condition()} {{", place)
        if self._rng.random() < 0.5:
            self._block("} else {", place)
        self._line("}")

    def _switch(self, place: Place) -> None:
        selectors = [*map(str, self._rng.sample(range(6), self._rng.randrange(5))), "default"]
        self._rng.shuffle(selectors)
        with self._nested(f"switch {self._value(self._rng.choice([I32, U32]))} % 6 {{"):
            while selectors:
                taken = self._rng.choice([1, 1, 2])
                self._block(f"case {', '.join(selectors[:taken])} {{", replace(place, may_break=True))
                self._line("}")
                del selectors[:taken]
        self._line("}")

    def _counting(self, counter: str, type_: Type, most: int) -> tuple[str, str, str]:
        """The start, condition and step of a loop that runs at most `most` times."""
        rng = self._rng
        runs = f"{type_.name}({most})" if rng.random() < 0.6 else f"{type_.name}({self._e.value(U32, 1)} % {most + 1})"
        start = f"let {counter}_runs = {runs}; var {counter}"
        runs = runs if runs == f"{type_.name}({most})" else f"{counter}_runs"
        highest = 0x7FFFFFFF if type_ == I32 else 0xFFFFFFFF
        return rng.choice(
            [
                *3 * [(f"{start} = {type_.name}()", f"{counter} < {runs}", f"{counter}++")],
                (f"{start} = {type_.name}(1)", f"{runs} >= {counter}", f"{counter} += 1"),
                (f"{start} = {type_.name}(3)", f"{counter} < 3 * {runs} + 2", f"{counter} += 3"),
                (f"{start} = {runs}", f"{counter} > 0", f"{counter}--"),
                (f"{start} = {runs} - 1", f"{counter} + 1 != 0", f"{counter} -= 1"),
                (f"{start} = {type_.name}(1) << u32({runs})", f"{counter} > 1", f"{counter} >>= 1"),
                (f"{start} = {type_.name}({highest})", f"{counter} != {counter}_runs + {highest}", f"{counter}++"),
            ]
        )

    def _loop(self, place: Place) -> None:
        most = min(self._rng.choice([1, 2, 3, 4, 4, 6, 9]), MOST_REPEATS // self._scope.repeats)
        counter, type_ = f"i{next(self._numbers)}", self._rng.choice([I32, U32])
        start, condition, step = self._counting(counter, type_, most)
        inside = replace(place, may_break=True, may_continue=True)
        outer_repeats = self._scope.repeats
        self._scope.repeats *= most
        self._loop_depth += 1
        self._scope.names.append(Name(counter, type_))
        match self._rng.randrange(4):
            case 0:
                self._block(f"{start}; while {condition} {{ {step};", inside)
                self._line("}")
            case 1:
                self._block(f"{start}; loop {{ if !({condition}) {{ break; }}", inside)
                self._block("continuing {", Place(place.depth, may_return=False))
                self._line(f"{step}; break if {self._condition()}; }} }}")
            case _:
                self._block(f"{start}; for (; {condition}; {step}) {{", inside)
                self._line("}")
        self._scope.repeats = outer_repeats
        self._loop_depth -= 1

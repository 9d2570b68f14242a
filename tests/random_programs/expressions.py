"""Random expressions over the names in scope."""

from dataclasses import dataclass, field
from random import Random

from .types import BOOL, F32, I32, U32, Type, random_bits, vector

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
BIT_FUNCTIONS = (
    "abs countOneBits countLeadingZeros countTrailingZeros firstLeadingBit firstTrailingBit reverseBits".split()
)


@dataclass(frozen=True)
class Name:
    text: str  # an expression of `type`, so `(*p)` for a pointer
    type: Type
    space: str | None = None  # of one that may be written
    root: str | None = None  # of one whose address may be passed; no call gets two pointers with one root
    is_constant: bool = False


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[Name]
    result: Type | None
    cost: int  # a bound on the statements that a call runs


@dataclass
class Scope:
    names: list[Name]
    functions: list[Function] = field(default_factory=list)
    repeats: int = 1  # a bound on how often the loops around this place run it
    cost: int = 0


class Expressions:
    """A const-expression may be an error where the same sum at run time is not. So an operator with such rules never
    gets a bare constant where it matters: `hidden` passes it through a function, which only the optimiser sees into."""

    MOST_COST = 1500

    def __init__(self, rng: Random, scope: Scope) -> None:
        self.rng = rng
        self.scope = scope
        self.hidden_types: dict[Type, str] = {}
        self._run_time_values = 0

    def literal(self, type_: Type) -> str:
        if type_.parts:
            parts = map(self.literal, type_.parts) if type_.size <= 128 and self.rng.random() < 0.9 else ()
            return f"{type_.name}({', '.join(parts)})"
        if type_ == BOOL:
            return self.rng.choice(["true", "false"])
        if type_ == F32:
            return f"{self.rng.randrange(100)}f"
        bits = random_bits(self.rng)
        return f"{bits}u" if type_ == U32 else f"i32({bits - (bits >> 31 << 32)})"

    def hidden(self, type_: Type, depth: int) -> str:
        before = self._run_time_values
        text = self.value(type_, depth)
        if self._run_time_values > before:
            return text
        self._run_time_values += 1
        return f"{self.hidden_types.setdefault(type_, f'same{len(self.hidden_types)}')}({text})"

    def index(self, count: int, depth: int) -> str:
        if depth <= 0 or self.rng.random() < 0.5:
            return str(self.rng.randrange(count))
        value = self.value(U32, depth - 1)
        return self.rng.choice([f"{value} % {count}u", f"min({value}, {count - 1}u)", f"i32({value} % {count}u)"])

    def path(self, name: Name, wanted: Type, depth: int) -> str:
        text, type_ = name.text, name.type
        self._run_time_values += not name.is_constant
        while type_ != wanted:
            i = self.rng.choice([i for i, part in enumerate(type_.parts) if part.holds(wanted)])
            if type_.kind == "struct":
                text += f".m{i}"
            elif type_.kind == "vector" and self.rng.random() < 0.7:
                text += "." + "xyzw"[i]
            else:
                text += f"[{self.index(type_.width, depth)}]"
            type_ = type_.parts[i]
        return text

    def choose_name(self, names: list[Name]) -> Name:
        """Favours the nearest declarations."""
        return self.rng.choices(names, range(1, len(names) + 1))[0]

    def leaf(self, type_: Type, depth: int) -> str:
        names = [name for name in self.scope.names if name.type.holds(type_)]
        if not names or self.rng.random() < 0.2:
            return self.literal(type_)
        return self.path(self.choose_name(names), type_, depth)

    def call(self, functions: list[Function], depth: int) -> str | None:
        """None if no function is cheap enough, or there is nothing for a pointer to point at."""
        scope = self.scope
        functions = [f for f in functions if scope.cost + scope.repeats * f.cost <= self.MOST_COST]
        if not functions:
            return None
        function = self.rng.choice(functions)
        pointees: dict[Name, Name] = {}
        for parameter in (parameter for parameter in function.parameters if parameter.space):
            taken = [None, *(name.root for name in pointees.values())]
            names = [n for n in scope.names if n.space == parameter.space and n.root not in taken]
            names = [name for name in names if is_addressable(name.type, parameter.type)]
            if not names:
                return None
            pointees[parameter] = self.choose_name(names)
        scope.cost += scope.repeats * function.cost
        self._run_time_values += 1
        arguments = [
            self.address(pointees[p], p.type, depth) if p.space else self.value(p.type, depth)
            for p in function.parameters
        ]
        return f"{function.name}({', '.join(arguments)})"

    def address(self, name: Name, wanted: Type, depth: int) -> str:
        while name.type != wanted:
            part = self.rng.choice([part for part in name.type.parts if is_addressable(part, wanted)])
            step = f".m{name.type.parts.index(part)}" if name.type.kind == "struct" else None
            name = Name(name.text + (step or f"[{self.index(name.type.width, depth)}]"), part)
        return f"&{name.text}"

    def value(self, type_: Type, depth: int) -> str:
        chance = self.rng.random()
        if depth <= 0 or chance < 0.2:
            return self.leaf(type_, depth)
        depth -= 1
        if chance < 0.35 and (call := self.call([f for f in self.scope.functions if f.result == type_], depth)):
            return call
        if type_.kind not in ("scalar", "vector"):
            return self.construct(type_, depth) if type_.size <= 96 and chance < 0.6 else self.leaf(type_, depth + 1)
        if chance > 0.93:
            condition = self.value(vector(BOOL, self.rng.choice([1, type_.width])), depth)
            return f"select({self.value(type_, depth)}, {self.value(type_, depth)}, {condition})"
        if chance > 0.87 or (type_.parts and chance > 0.75):
            return self.construct(type_, depth) if type_.parts and chance < 0.87 else self.swizzle(type_, depth)
        return {BOOL: self.boolean, F32: self.float}.get(type_.scalar, self.integer)(type_, depth)

    def construct(self, type_: Type, depth: int) -> str:
        return f"{type_.name}({', '.join(self.value(part, depth // 2) for part in type_.parts)})"

    def swizzle(self, type_: Type, depth: int) -> str:
        width = self.rng.randint(2, 4)
        letters = "".join(self.rng.choices("xyzw"[:width], k=type_.width))
        return f"({self.value(vector(type_.scalar, width), depth)}).{letters}"

    def boolean(self, type_: Type, depth: int) -> str:
        rng = self.rng
        match rng.randrange(8):
            case 0:
                return f"(!{self.value(type_, depth)})"
            case 1 | 2:
                operator = rng.choice(["&", "|", "!="] if type_.parts else ["&&", "||", "&&", "||", "&", "|", "=="])
                left = self.hidden(type_, depth)
                return f"({left} {operator} {self.value(type_, depth)})"
            case 3 if type_ == BOOL:
                return f"{rng.choice(['all', 'any'])}({self.value(vector(BOOL, rng.randint(2, 4)), depth)})"
        compared = vector(rng.choice([I32, U32, I32, U32, F32]), type_.width)
        return f"({self.value(compared, depth)} {rng.choice(COMPARISONS)} {self.value(compared, depth)})"

    def float(self, type_: Type, depth: int) -> str:
        """Whole numbers below 2^24 and never minus zero, so that every implementation gives the same bits."""
        unsigned = vector(U32, type_.width)

        def byte() -> str:
            return f"{type_.name}({self.value(unsigned, depth)} & {unsigned.name}(255))"

        if self.rng.random() < 0.3:
            return f"{self.rng.choice(['min', 'max'])}({self.value(type_, depth)}, {self.value(type_, depth)})"
        return f"({byte()} * {byte()} + 1)" if self.rng.random() < 0.3 else byte()

    def integer_operation(self, type_: Type, depth: int) -> tuple[str, str]:
        """An operator and its right operand, for a left operand that is no constant."""
        rng = self.rng
        operator = rng.choice("+ + - - * & | ^ ^ / % << >>".split())
        if operator in ("<<", ">>"):
            amount = vector(U32, type_.width)
            return operator, f"{amount.name}({rng.randrange(32)})" if rng.random() < 0.6 else self.hidden(amount, depth)
        if operator in ("/", "%"):
            divisor = rng.choice([1, 2, 3, 4, 5, 7, 8, 16, 100]) * (
                rng.choice([1, 1, -1]) if type_.scalar == I32 else 1
            )
            return operator, f"{type_.name}({divisor})" if rng.random() < 0.5 else self.hidden(type_, depth)
        return operator, self.value(type_, depth)

    def integer(self, type_: Type, depth: int) -> str:
        rng = self.rng
        other = vector(U32 if type_.scalar == I32 else I32, type_.width)
        match rng.randrange(20):
            case 0:
                return f"({rng.choice('~-' if type_.scalar == I32 else '~')} {self.value(type_, depth)})"
            case 1:
                return f"{rng.choice(BIT_FUNCTIONS)}({self.value(type_, depth)})"
            case 2 | 3:
                return f"{rng.choice(['min', 'max'])}({self.value(type_, depth)}, {self.value(type_, depth)})"
            case 4:
                return f"clamp({self.value(type_, depth)}, {self.hidden(type_, 0)}, {self.value(type_, 0)})"
            case 5:
                field = f"{self.hidden(U32, 0)} % 36, {self.value(U32, 0)} % 36"
                inserted = f"{self.value(type_, depth)}, " if rng.random() < 0.5 else ""
                return f"{'insert' if inserted else 'extract'}Bits({self.value(type_, depth)}, {inserted}{field})"
            case 6 | 7:
                return f"{rng.choice([type_.name, f'bitcast<{type_.name}>'])}({self.value(other, depth)})"
            case 8:
                return f"{type_.name}({self.value(vector(rng.choice([BOOL, F32]), type_.width), depth)})"
            case 9 if not type_.parts:
                operands = vector(type_, rng.randint(2, 4))
                return f"dot({self.value(operands, depth)}, {self.value(operands, depth)})"
        left = self.hidden(type_, depth)
        operator, right = self.integer_operation(type_, depth)
        if operator in "+-*&|^" and rng.random() < 0.3:
            left, right = right, left
        return f"({left} {operator} {right})"


def is_addressable(whole: Type, wanted: Type) -> bool:
    """A vector's components have no address."""
    parts = () if whole.kind == "vector" else dict.fromkeys(whole.parts)
    return whole == wanted or any(is_addressable(part, wanted) for part in parts)

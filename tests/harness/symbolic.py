"""What a DXIL function does, in a form that does not depend on who compiled it.

It reads a listing of one function that has no loops or phis. Values become expressions, and memory is kept by byte
offset, so two listings agree exactly when they make the same calls on the same data in the same layout.
"""

import re

SCALAR_BYTES = {"i1": 4, "i16": 2, "half": 2, "i32": 4, "float": 4, "i64": 8, "double": 8}
TAKES_MEMORY = ("traceRay", "callShader", "reportHit", "dispatchMesh")
ENDS_SHADER = ("ignoreHit", "acceptHitAndEndSearch")
IN_ANY_ORDER = ("storeVertexOutput", "storePrimitiveOutput", "emitIndices")


def split(text):
    """Splits at the commas outside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([{<") - (letter in ")]}>")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


class Types:
    def __init__(self, listing):
        self.structs = {name: split(body) for name, body in re.findall(r"^(%.+) = type { (.*) }$", listing, re.M)}

    def parts(self, type_):
        """The type and offset of each member or element."""
        if row := re.fullmatch(r"[\[<](\d+) x (.*)[\]>]", type_):
            return [(row[2], i * self.size(row[2])) for i in range(int(row[1]))]
        placed, end = [], 0
        for member in self.structs[type_]:
            start = end + -end % self.alignment(member)
            placed.append((member, start))
            end = start + self.size(member)
        return placed

    def scalars(self, type_, start=0):
        if type_ in SCALAR_BYTES:
            return [(type_, start)]
        return [scalar for part, offset in self.parts(type_) for scalar in self.scalars(part, start + offset)]

    def alignment(self, type_):
        return max(SCALAR_BYTES[scalar] for scalar, _ in self.scalars(type_))

    def size(self, type_):
        if type_ in SCALAR_BYTES:
            return SCALAR_BYTES[type_]
        last, offset = self.parts(type_)[-1]
        end = offset + self.size(last)
        return end + -end % self.alignment(type_)


class Trace:
    """`effects` lists the calls, branches and exits. `names` gives what stands for a resource's global, and for a
    signature element as (operation, id)."""

    def __init__(self, listing, names):
        self.types, self.names = Types(listing), names
        self.values, self.memory, self.effects, self.unordered = {}, {}, [], set()
        header, body = re.search(r"^define void @.*?\((.*?)\)[^(\n]*{\n(.*?)^}", listing, re.M | re.S).groups()
        self.parameters = [f"parameter {i}" for i, text in enumerate(split(header)) if text]
        for i, (root, text) in enumerate(zip(self.parameters, split(header), strict=False)):
            name = text.split()[-1]
            self.values[f"%{i}" if name.endswith("*") else name] = (root, 0, text.split("*")[0])
        for line in body.splitlines():
            line = re.sub(r"(, align \d+)?(, !.*)?\s*(;.*)?$", "", line).strip()
            if line and not line.endswith(":"):
                result, text = re.fullmatch(r"(?:(%\S+) = )?(.*)", line).groups()
                self.values[result] = self.run(*text.partition(" ")[::2])

    def value(self, text):
        """Reads `TYPE VALUE`."""
        if constant := re.search(r"getelementptr (?:inbounds )?\((.*)\)$", text):
            return self.run("getelementptr", constant[1])
        if vector := re.fullmatch(r"<(\d+) x \w+> (?:<(.*)>|undef)", text):
            return tuple(map(self.value, split(vector[2]))) if vector[2] else ("undef",) * int(vector[1])
        last = text.split()[-1]
        if last.startswith("@"):
            return (self.names.get(last, "shared"), 0, re.split(r" addrspace|\*", text)[0])
        return self.values.get(last, last)

    def read(self, root, offset, type_):
        return self.memory.get((root, offset), (root, offset, type_))

    def contents(self, pointer):
        root, start, type_ = pointer
        scalars = [(offset, self.read(root, offset, scalar)) for scalar, offset in self.types.scalars(type_, start)]
        return self.types.size(type_), tuple(scalars)

    def leave(self, how):
        self.effects.append((how, [self.contents(self.start_of(root)) for root in self.parameters]))

    def start_of(self, root):
        return next(value for value in self.values.values() if value and value[0] == root)

    def hand_over(self, name, arguments):
        """The callee sees the memory, and all but an intersection's attributes may come back changed."""
        root, _, type_ = arguments[-1]
        self.effects.append((name, *arguments[:-1], self.contents(arguments[-1])))
        for _, offset in self.types.scalars(type_) if name != "reportHit" else []:
            self.memory[root, offset] = (f"after call {len(self.effects)}", offset)

    def call(self, text):
        result, name, operands = re.fullmatch(
            r"(?:fast )?(.*?) @\"?(?:dx\.op|llvm)\.(\w+).*?\((.*)\)( #\d+)?", text
        ).groups()[:3]
        arguments = [self.value(operand) for operand in split(operands)[1:]]
        if name == "getMeshPayload":
            return ("task payload", 0, result.split("*")[0])
        if name in TAKES_MEMORY:
            self.hand_over(name, arguments)
        elif name in ENDS_SHADER:
            self.leave(name)
        elif name in IN_ANY_ORDER:
            self.unordered.add((name, self.names.get((name, arguments[0]), arguments[0]), *arguments[1:]))
        elif result == "void" and name != "lifetime":
            self.effects.append((name, *arguments))
        return (name, *arguments)

    def address(self, operands):
        root, offset, _ = self.value(operands[1])
        type_ = operands[0].removeprefix("inbounds ")
        for index in operands[3:]:
            type_, start = self.types.parts(type_)[int(self.value(index))]
            offset += start
        return (root, offset, type_)

    def load(self, type_, pointer):
        root, start, _ = pointer
        if root in self.names.values():
            return root
        scalars = tuple(self.read(root, offset, scalar) for scalar, offset in self.types.scalars(type_, start))
        return scalars[0] if type_ in SCALAR_BYTES else scalars

    def store(self, text, pointer):
        root, start, _ = pointer
        type_ = re.match(r"<.*?>|\w+", text)[0]
        scalars = [self.value(text)] if type_ in SCALAR_BYTES else self.value(text)
        for scalar, (_, offset) in zip(scalars, self.types.scalars(type_, start), strict=True):
            self.memory[root, offset] = scalar

    def compute(self, operation, text):
        """A bool is stored as 0 or 1, so its trip through an i1 changes nothing."""
        operands = [self.value(operand) for operand in split(re.sub(r" to \S+$", "", text))]
        if operation == "zext" and text.startswith("i1") or operation == "icmp" and re.fullmatch(r"ne .*, 0", text):
            return operands[0]
        return (operation, text.split()[0] if operation == "icmp" else "", *operands)

    def run(self, operation, text):
        operands = split(text)
        match operation:
            case "call":
                return self.call(text)
            case "alloca":
                return (f"local {len(self.values)}", 0, operands[0])
            case "getelementptr":
                return self.address(operands)
            case "load":
                return self.load(operands[0], self.value(operands[1]))
            case "store":
                return self.store(operands[0], self.value(operands[1]))
            case "extractelement":
                return self.value(operands[0])[int(self.value(operands[1]))]
            case "insertelement":
                vector, scalar, index = map(self.value, operands)
                return (*vector[: int(index)], scalar, *vector[int(index) + 1 :])
            case "br":
                return self.effects.append(("if", self.value(operands[0]))) if len(operands) > 1 else None
            case "ret":
                return self.leave("return")
            case "unreachable":
                return None
        assert operation != "phi", "a twin must have no phis"
        return self.compute(operation, text)

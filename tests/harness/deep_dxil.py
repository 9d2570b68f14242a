"""DXIL compute shaders, as text for Microsoft's assembler, that nest one thing to any depth."""

from collections.abc import Callable

THREAD = "%x = call i32 @dx.op.threadId.i32(i32 93, i32 0)\n%test = icmp eq i32 %x, 0"


def module(body: str = "", declarations: str = "") -> str:
    return f"""target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
{declarations}
declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
define void @main() {{\n{THREAD}\n{body}\nret void\n}}
!dx.version = !{{!0}}
!dx.valver = !{{!1}}
!dx.shaderModel = !{{!2}}
!dx.entryPoints = !{{!3}}
!0 = !{{i32 1, i32 0}}
!1 = !{{i32 1, i32 6}}
!2 = !{{!"cs", i32 6, i32 0}}
!3 = !{{void ()* @main, !"main", null, null, !{{i32 4, !{{i32 1, i32 1, i32 1}}}}}}
"""


def repeated(line: str, depth: int) -> str:
    """`line` makes link {1} from link {0}."""
    return "\n".join(line.format(i, i + 1) for i in range(depth))


def nested(opening: str, closing: str, depth: int) -> str:
    return "\n".join([repeated(opening, depth), *(closing.format(i) for i in reversed(range(depth)))])


def ifs(depth: int) -> str:
    return module(nested("br i1 %test, label %b{0}, label %m{0}\nb{0}:", "br label %m{0}\nm{0}:", depth))


def loops(depth: int) -> str:
    return module(nested("br label %h{0}\nh{0}:", "br i1 %test, label %h{0}, label %m{0}\nm{0}:", depth))


def calls(depth: int, each: int = 1) -> str:
    caller = "define internal void @f{1}() {{\n" + "call void @f{0}()\n" * each + "ret void\n}}"
    return module(f"call void @f{depth}()", "define internal void @f0() {\nret void\n}\n" + repeated(caller, depth))


def shared(held: str, declarations: str = "") -> str:
    use = f"store i32 %x, i32 addrspace(3)* bitcast ({held} addrspace(3)* @v to i32 addrspace(3)*)"
    return module(use, f"{declarations}\n@v = addrspace(3) global {held} undef")


def constants(depth: int) -> str:
    address = "ptrtoint (i32 addrspace(3)* @v to i32)"
    value = "add (i32 " * depth + address + f", i32 {address})" * depth
    return module(f"store i32 {value}, i32 addrspace(3)* @v", "@v = addrspace(3) global i32 undef")


def pointers(depth: int) -> str:
    steps = repeated("%p{1} = getelementptr i32, i32* %p{0}, i32 0", depth)
    return module(f"%p0 = alloca i32\n{steps}\nstore i32 %x, i32* %p{depth}")


def metadata(depth: int) -> str:
    links = "\n".join(f"!{11 + i} = !{{!{10 + i}}}" for i in range(depth))
    return module(declarations=f"!10 = !{{}}\n{links}\n!llvm.ident = !{{!{10 + depth}}}")


SHAPES: dict[str, Callable[[int], str]] = {
    "ifs": ifs,
    "loops": loops,
    "calls": calls,
    "arrays": lambda depth: shared("[1 x " * depth + "float" + "]" * depth),
    "structs": lambda depth: shared(f"%s{depth}", "%s0 = type {float}\n" + repeated("%s{1} = type {{%s{0}}}", depth)),
    "constants": constants,
    "operands": lambda depth: module("%v0 = add i32 %x, 1\n" + repeated("%v{1} = mul i32 %v{0}, %x", depth)),
    "pointers": pointers,
    "metadata": metadata,
}

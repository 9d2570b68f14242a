"""The shapes of source_shapes.py as DXBC listings."""

from collections.abc import Callable, Iterable

from dxbc.assembler import assemble


def shader(body: Iterable[str], declarations: Iterable[str] = (), subroutines: Iterable[str] = ()) -> bytes:
    """Each item holds instructions with semicolons between them."""
    declared = ["cs_5_1", "dcl_uav_raw u0[0:0], space=0", *declarations, "dcl_temps 4096", "dcl_thread_group 1, 1, 1"]
    code = ["ld_raw r0, l(0), u0[0]", *body, "store_raw u0[0].x, l(0), r0.x", "ret", *subroutines]
    return bytes(assemble(declared + [line for item in code for line in item.split("; ")]).data)


def mix(target: str, other: str) -> str:
    return f"imul null, {target}, {target}, l(3); xor {target}, {target}, {other}"


def statements(count: int) -> bytes:
    return shader(f"ushr r1.x, r0.x, l({i % 31 + 1}); {mix('r0.x', 'r1.x')}" for i in range(count))


def branches(count: int) -> bytes:
    arm = f"store_raw u0[0].x, l(4), r0.x; {mix('r0.x', 'r0.y')}"
    return shader(f"ult r1.x, l({i}), r0.x; if_nz r1.x; {arm}; endif" for i in range(count))


def loops(count: int) -> bytes:
    return shader([f"loop; ult r1.x, r0.x, r0.z; breakc_nz r1.x; {mix('r0.x', 'r0.y')}; endloop"] * count)


def cases(count: int) -> bytes:
    arms = (f"case l({i}); ld_raw r0.x, l({4 * i}), u0[0].xxxx; break" for i in range(count))
    return shader(["switch r0.x", *arms, "endswitch"])


def distinct_lanes(count: int) -> list[str]:
    return [f"r{1 + i // 4}.{'xyzw'[i % 4]}" for i in range(count)]


def merges(count: int) -> bytes:
    lanes = distinct_lanes(count)
    written = (f"ld_raw r0.x, r0.x, u0[0].xxxx; if_nz r0.x; ld_raw {lane}, r0.x, u0[0].xxxx; endif" for lane in lanes)
    return shader([*written, *(mix("r0.x", lane) for lane in lanes)])


def variables(count: int) -> bytes:
    lanes = distinct_lanes(count)
    loaded = [f"ld_raw {lane}, l({4 * i}), u0[0].xxxx" for i, lane in enumerate(lanes)]
    changed = ["loop; breakc_z r0.x", *(mix(lane, "r0.x") for lane in lanes), "ld_raw r0.x, r0.x, u0[0].xxxx; endloop"]
    return shader([*loaded, *changed, *(mix("r0.x", lane) for lane in lanes)])


def functions(count: int) -> bytes:
    bodies = (f"label label{i}; {mix('r0.x', f'l({i})')}; ret" for i in range(count))
    return shader((f"call label{i}" for i in range(count)), subroutines=bodies)


def bindings(count: int) -> bytes:
    declared = (f"dcl_resource_raw t{i}[{i}:{i}], space=0" for i in range(count))
    return shader((f"ld_raw r0.x, r0.x, t{i}[{i}].xxxx" for i in range(count)), declared)


def constants(count: int) -> bytes:
    return shader(mix("r0.x", f"l({7 * i + 3})") for i in range(count))


def call_tree(depth: int) -> bytes:
    callers = (f"label label{i}; call label{i + 1}; call label{i + 1}; ret" for i in range(depth))
    return shader(["call label0"], subroutines=[*callers, f"label label{depth}; {mix('r0.x', 'r0.y')}; ret"])


SHAPES: dict[str, Callable[[int], bytes]] = {
    shape.__name__: shape
    for shape in (statements, branches, cases, loops, variables, merges, functions, bindings, constants)
}

"""Past 32 records, those of one row and name lie in a signature part as Microsoft's unstable sort leaves them."""

import random

import pytest

from reference.msdx import parts

HEADER_SIZE, RECORD_SIZE = 8, 32


def compiled_by_dxc(msdx, path, widths):
    members = "".join(f"float{width} m{i} : VALUE{i}; " for i, width in enumerate(widths))
    path.write_text(f"struct V {{ {members} }}; V main() {{ return (V)0; }}")
    compiled = msdx.dxc(path, "-T", "vs_6_8", "-pack-optimized")
    assert compiled.ok, compiled.message
    return compiled.output


def with_records_exchanged(container, first, second):
    part = parts(container)["OSG1"]
    records = [part[HEADER_SIZE + i * RECORD_SIZE :][:RECORD_SIZE] for i in (first, second)]
    a, b = (container.index(record) for record in records)
    return container[:a] + records[1] + container[a + RECORD_SIZE : b] + records[0] + container[b + RECORD_SIZE :]


@pytest.mark.parametrize("count", [32, 33, 40, 41, 42, 43, 57, 64, 80, 97, 110])
def test_we_write_the_order_that_the_validator_wants(count, dxilc, msdx, tmp_path):
    rng = random.Random(count)
    source, output = tmp_path / "in.wgsl", tmp_path / "out.dxil"
    for _ in range(8):
        types = ["vec2f", "vec3f"] * min((120 - count) // 4, count // 3)
        types += ["f32"] * (count - 1 - len(types))
        rng.shuffle(types)
        members = "".join(f"@location({i}) m{i}: {type_}, " for i, type_ in enumerate(types))
        source.write_text(
            f"struct V {{ {members} @builtin(position) p: vec4f }} @vertex fn main() -> V {{ return V(); }}"
        )
        dxilc("compile", source, "--sm", "6.8", "--packing", "optimized", "-o", output)
        verdict = msdx.validate(output)
        assert verdict.ok, verdict.message


@pytest.mark.parametrize(("count", "second", "status"), [(16, 1, 1), (17, 1, 0), (60, 3, 0), (60, 4, 1)])
def test_we_read_any_order_that_another_platform_may_write(count, second, status, dxilc, msdx, tmp_path):
    container, path = compiled_by_dxc(msdx, tmp_path / "in.hlsl", [1] * count), tmp_path / "out.dxil"
    path.write_bytes(with_records_exchanged(container, 0, second))
    dxilc("sign", path, status=status)

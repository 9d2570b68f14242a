"""Runs a compiled one-file shader test on Direct3D 12, and compares the results."""

from reference.jobs import decode

from .compiling import stage_of
from .values import mismatch


def run_job(runner, job):
    """Fails the test if the job does not run."""
    result = runner.run(job)
    assert "error" not in result, result["error"]
    return result


def _outputs(job, result):
    """All that the job can write, by the names that `expect` uses."""
    outputs = {f"target{i}": decode(data) for i, data in enumerate(result.get("targets", []))}
    if "depth" in result:
        outputs["depth"] = decode(result["depth"])
    for i, count in enumerate(result.get("counters", [])):
        outputs[f"counter{i}"] = count.to_bytes(4, "little")
    for key in ("buffers", "textures"):
        for item, data in zip(job.get(key, []), result.get(key, []), strict=True):
            if item["type"] in ("read_write", "storage"):
                outputs[f"{item['group']}:{item['binding']}"] = decode(data)
    return outputs


def run_test(test, containers, d3d12):
    shaders = {stage_of(path): str(path) for path in containers}
    assert len(shaders) == len(containers), "two entry points share a stage: choose with 'stage' directives"
    outputs = _outputs(test.job, run_job(d3d12, test.job | {"shaders": shaders}))
    for expected in test.expectations:
        assert expected.name in outputs, f"{expected.name} is none of the outputs {', '.join(outputs)}"
        if wrong := mismatch(expected.values, outputs[expected.name], expected.tolerance):
            raise AssertionError(f"{containers[0].parent.name}, {expected.name}: {wrong}")

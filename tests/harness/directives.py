"""Reads the directives of a one-file shader test. docs/testing.md describes them."""

import json
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from reference.jobs import complete, encode

from .values import pack, split_values

DIRECTIVE = re.compile(r"(?P<code>.*?)(?://|;)! *(?P<name>\S+) *(?P<rest>.*)")
EXIT_STATUSES = {"error": 1, "bad-options": 2, "unsupported": 3}


@dataclass
class Stage:
    name: str
    entry: str | None
    flags: list[str]


@dataclass
class Message:
    severity: str
    text: str
    line: int | None
    column: int | None


@dataclass
class Check:
    kind: str
    pattern: str
    stage: str | None
    count: int | None


@dataclass
class Expectation:
    name: str
    values: list
    tolerance: float


@dataclass
class ShaderTest:
    path: Path
    options: list[str] = field(default_factory=list)
    variants: list[list[str]] = field(default_factory=lambda: [[]])
    tool_arguments: list[str] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    status: int = 0
    messages: list[Message] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    checked_stage: str | None = None
    job: dict = field(default_factory=dict)
    expectations: list[Expectation] = field(default_factory=list)


def read_test(path):
    test = ShaderTest(path)
    for line, trails_code, name, rest in _directives(path):
        try:
            _apply(test, name, rest, line if trails_code else None)
        except (ValueError, KeyError, IndexError) as error:
            raise ValueError(f"{path}:{line}: bad '{name}' directive: {error}") from error
    if bool(test.job) != bool(test.expectations):
        raise ValueError(f"{path}: a dispatch or draw and 'expect' go together")
    if test.status and (test.job or test.checks):
        raise ValueError(f"{path}: a compile that fails leaves nothing to check or run")
    if test.job:
        complete(test.job)  # refuses a misspelt field, even where the job is not run
    return test


def _directives(path):
    found = []
    for number, text in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        match = DIRECTIVE.fullmatch(text.rstrip())
        if match and match["name"] == "+":
            found[-1][-1] += " " + match["rest"]
        elif match:
            found.append([number, bool(match["code"].strip()), match["name"], match["rest"]])
    return found


def _apply(test, name, rest, line):
    if name == "options":
        test.options += shlex.split(rest)
    elif name == "variant":
        test.variants.append(shlex.split(rest))
    elif name == "tool":
        test.tool_arguments += shlex.split(rest)
    elif name == "stage":
        stage, *flags = shlex.split(rest)
        entry = flags.pop(0) if flags and not flags[0].startswith("-") else None
        test.stages.append(Stage(stage, entry, flags))
    elif name in (*EXIT_STATUSES, "warning"):
        column, text = re.fullmatch(r"(?:@(\d+) *)?(.*)", rest).groups()
        test.status = EXIT_STATUSES.get(name, test.status)
        test.messages.append(Message(name if name == "warning" else "error", text, line, column and int(column)))
    elif name == "in":
        test.checked_stage = rest
    elif name in ("check", "check-then", "check-not", "check-count"):
        count, text = rest.split(" ", 1) if name == "check-count" else (None, rest)
        test.checks.append(Check(name, _pattern(text), test.checked_stage, count and int(count)))
    else:
        words, values = split_values(rest.split())
        JOB_DIRECTIVES[name](test, [word for word in words if "=" not in word], _settings(words), values)


def _pattern(text):
    """Text stands for itself, but for regular expressions between double braces."""
    if not text:
        raise ValueError("there is no text to look for")
    pieces = re.split(r"\{\{(.*?)\}\}(?!\})", text)
    return "".join(f"(?:{piece})" if i % 2 else re.escape(piece) for i, piece in enumerate(pieces))


def _settings(words):
    def value_of(text):
        if "," in text:
            return [value_of(part) for part in text.split(",") if part]
        try:
            return json.loads(text)
        except ValueError:
            return text

    return {key: value_of(text) for key, text in (word.split("=", 1) for word in words if "=" in word)}


def _slot(word):
    group, binding = word.split(":")
    return {"group": int(group), "binding": int(binding)}


def _size(word):
    return [int(extent) for extent in word.split("x")]


def _add(test, key, item):
    test.job.setdefault(key, []).append(item)


def _buffer(test, words, settings, values):
    slot, kind = words if len(words) > 1 else (*words, "read_write")
    _add(test, "buffers", _slot(slot) | {"type": kind, "data": encode(pack(values))} | settings)


def _texture(test, words, settings, values):
    slot, texel_format, size, kind = words if len(words) > 3 else (*words, "sampled")
    texture = {"format": texel_format, "size": _size(size), "type": kind, "data": encode(pack(values))}
    _add(test, "textures", _slot(slot) | texture | settings)


def _sampler(test, words, settings, _):
    (slot,) = words
    _add(test, "samplers", _slot(slot) | settings)


def _vertices(test, words, settings, values):
    def attribute(word):
        name, vertex_format, offset = re.split("[:@]", word if "@" in word else word + "@0")
        source = {"location": int(name)} if name.isdigit() else {"semantic": name}
        return source | {"format": vertex_format, "offset": int(offset)}

    buffer = {"stride": int(words[0]), "attributes": [attribute(word) for word in words[1:]]}
    _add(test, "vertex_buffers", buffer | {"data": encode(pack(values))} | settings)


def _target(test, words, settings, _):
    (texel_format,) = words
    _add(test, "targets", {"format": texel_format} | settings)


def _depth(test, words, settings, _):
    (texel_format,) = words
    test.job["depth"] = {"format": texel_format} | settings


def _dispatch(test, words, _settings, _values):
    test.job["dispatch"] = [*map(int, words), 1, 1, 1][:3]


def _draw(test, words, settings, _):
    (size,) = words
    test.job["draw"] = {"size": _size(size)} | settings


def _expect(test, words, settings, values):
    (name,) = words
    tolerance = settings.pop("tolerance", 0)
    if settings or not values:
        raise ValueError("it takes a place, a tolerance and values")
    test.expectations.append(Expectation(name, values, tolerance))


JOB_DIRECTIVES = {
    "buffer": _buffer,
    "texture": _texture,
    "sampler": _sampler,
    "vertices": _vertices,
    "target": _target,
    "depth": _depth,
    "dispatch": _dispatch,
    "draw": _draw,
    "expect": _expect,
}

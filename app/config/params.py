"""The values that a param can take. Nothing else from a request ever reaches a job script."""

import re

from reproducers.description import Param

BYTE_UNITS = {"": 1, "b": 1, "kib": 2**10, "mib": 2**20, "gib": 2**30, "kb": 10**3, "mb": 10**6, "gb": 10**9}
INTEGER = re.compile(r"-?[0-9]{1,19}")
BYTES = re.compile(r"([0-9]{1,19}) *([a-z]*)")


def canonical(param: Param, text: str) -> str:
    """The one spelling of a value, so that 128MiB and 134217728 are the same series. Raises ValueError."""
    if text in param.choices:
        return text
    numbers = [] if param.kind == "choice" else _numbers(param, text)
    if numbers and all(param.minimum <= number <= param.maximum for number in numbers):
        return ",".join(map(str, sorted(set(numbers))))
    raise ValueError(f"{text[:60]!r} is not {allowed(param)}")


def allowed(param: Param) -> str:
    if param.kind == "choice":
        return f"one of {', '.join(param.choices)}"
    kind = {
        "integer": "a whole number",
        "integers": "a list of whole numbers such as 0,2",
        "bytes": "a size such as 4096 or 128MiB",
    }[param.kind]
    if param.maximum < Param.maximum:
        return f"{kind} from {param.minimum} to {param.maximum}"
    return f"{kind}, at least {param.minimum}" if param.minimum else kind


def _numbers(param: Param, text: str) -> list[int]:
    if param.kind == "bytes":
        size = BYTES.fullmatch(text.lower())
        return [int(size[1]) * BYTE_UNITS[size[2]]] if size and size[2] in BYTE_UNITS else []
    parts = [part.strip() for part in text.split(",")] if param.kind == "integers" else [text]
    return list(map(int, parts)) if all(map(INTEGER.fullmatch, parts)) else []

"""Usage: extract.py EXAMPLE...

Prints the marked lines of the examples as the rows of the table in cs-remedy-code.c.

A comment such as [small_d2h each] begins a part, and the next mark or [end] ends it. The mark has
the remedy's function and a member of CsRemedyCode. That function is named after its cause and
direction, and one without a direction counts as h2d. A remedy also gets those of the example's
imports that it uses.
"""

import json
import re
import sys
import textwrap
from pathlib import Path

MARK = re.compile(r"^ *(?:#|//) \[(.*)\]\n", re.MULTILINE)

# Every program that uses these two has them under their own names.
IMPORT = re.compile(r"^((?:from \S+ )?import (?!torch$|jax$)(\w+))$", re.MULTILINE)


def read_remedies(example: Path) -> dict[str, dict[str, str]]:
    """The parts of each remedy, by its function's name."""
    head, *pieces = MARK.split(example.read_text(encoding="utf-8"))
    remedies: dict[str, dict[str, str]] = {}

    if pieces[-2:-1] != ["end"]:
        sys.exit(f"{example}: the last mark must be [end]")
    for i in range(0, len(pieces), 2):
        if pieces[i] == "end":
            continue
        name, _, part = pieces[i].partition(" ")
        if not part or part in remedies.setdefault(name, {}):
            sys.exit(f"{example}: [{pieces[i]}] must name a part, and only once")
        remedies[name][part] = textwrap.dedent(pieces[i + 1]).strip()
    for remedy, parts in remedies.items():
        names = re.findall(r"(?<![\w.])\w+(?=[.(]\S)", " ".join(parts.values()))
        if lines := [line for line, name in IMPORT.findall(head) if name in names]:
            remedies[remedy] = {"imports": "\n".join(lines)} | parts
    return remedies


def write_row(library: str, name: str, parts: dict[str, str]) -> str:
    has_direction = name.endswith(("_h2d", "_d2h", "_d2d"))
    cause, direction = name.rsplit("_", 1) if has_direction else (name, "h2d")
    code = ", ".join(f".{part} = {json.dumps(text)}" for part, text in parts.items())
    key = f'"{cause.replace("_", "-")}", CS_COPY_{direction.upper()}, CS_LIBRARY_{library.upper()}'
    return f"{{{key}, {{{code}}}}},"


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        for function, its_parts in read_remedies(path).items():
            print(write_row(path.stem.removeprefix("with_"), function, its_parts))

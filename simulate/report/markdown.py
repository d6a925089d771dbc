"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# An underscore inside a word is no markup. The colon and the at sign would make links.
SPECIAL = re.compile(r"[\\`*\[\]|~$#<>&@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )")


def plain(text: object) -> str:
    return SPECIAL.sub(lambda found: ENTITIES.get(found[0], f"\\{found[0]}"), " ".join(str(text).split()))


def code_block(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in ["", *re.findall("`+", text)]))
    return f"{fence}sh\n{text}\n{fence}"


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], numeric_from: int | None = None) -> str:
    def line(cells: Iterable[object]) -> str:
        return "| " + " | ".join(re.sub(r"^\\(?=[-+=])", "", plain(cell)) for cell in cells) + " |"

    rule = ("---:" if numeric_from is not None and place >= numeric_from else "---" for place in range(len(headers)))
    return "\n".join([line(headers), f"|{'|'.join(rule)}|", *map(line, rows)])

"""A .bot file: a zip of one JSON file and two arrays. It holds no code, and may come from anybody."""

import io
import json
import lzma
import math
import re
import zipfile
import zlib
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from simulate.engine.sources import digest
from simulate.engine.vectors import WIDTH
from simulate.errors import InputError
from simulate.framework.trained.features import MOST_LEVELS, Span, Survey
from simulate.framework.trained.kernel.records import MOST_MEMBERS
from simulate.framework.trained.league import League, Member, packed
from simulate.store.json_schema import ANY_KEY, HASH, NAME, PYTHON_FILE, faults

SUFFIX = ".bot"
FORMAT_VERSION = 1
DESCRIPTION, LEVELS, EXPONENTS = "bot.json", "weights.int8", "exponents.int8"
LARGEST = 200_000_000  # bytes, of the file and of each part unpacked
LARGEST_EXPONENT = 20

NUMBER, WHOLE = (int, float), range(-(2**33), 2**33)  # a span has room beyond the values that a field can hold
LARGEST_LEVEL = 2**30
SHAPE = {
    "game": NAME,
    "command": str,
    "base": {
        "built_in?": re.compile(r"[\w-]+"),
        "file?": PYTHON_FILE,
        "source_hash?": HASH,
        "params": {ANY_KEY: (str, int, float)},
    },
    "favoured": [str],
    "forbidden": [str],
    "members": [{"origin": str, "share": NUMBER, "cutoff": NUMBER}],
    "survey": {
        "spans": {ANY_KEY: [(WHOLE, None)]},
        **{key: {ANY_KEY: NUMBER} for key in ("odds", "scales", "settings")},
        **dict.fromkeys(("choices", "usual_payoff", "payoff_spread"), NUMBER),
    },
    "rules": {ANY_KEY: {ANY_KEY: [[NUMBER]]}},
    "names": [str],
}


def as_bytes(league: League) -> bytes:
    """The same league gives the same bytes."""
    description = {
        "format_version": FORMAT_VERSION,
        **{key: getattr(league, key) for key in ("game", "command", "base", "favoured", "forbidden")},
        "members": [{key: getattr(member, key) for key in ("origin", "share", "cutoff")} for member in league.members],
        "survey": asdict(league.survey),
        "rules": league.rules,
        "names": league.names,
    }
    levels, steps = packed(np.concatenate([member.weights for member in league.members]))
    exponents = (np.frexp(steps)[1] - 1).astype(np.int8)
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, content in {
            DESCRIPTION: json.dumps(description).encode(),
            LEVELS: levels,
            EXPONENTS: exponents,
        }.items():
            archive.writestr(zipfile.ZipInfo(name), bytes(content), zipfile.ZIP_DEFLATED)
    return stored.getvalue()


def read_league(path: Path) -> tuple[League, str]:
    """With the hash of its file."""
    try:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file")
        if path.stat().st_size > LARGEST:
            raise InputError(f"{path}: the file is larger than {LARGEST:,} bytes")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    try:
        return league_in(content), digest([content])
    except InputError as error:
        raise InputError(f"{path} {error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        OSError,
        EOFError,
        KeyError,
        NotImplementedError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError(f"{path} is damaged, or was not written by simulate train: {error}") from None


def refuse_number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"it holds the number {text}")
    return number


@lru_cache(maxsize=4)
def league_in(content: bytes) -> League:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if any(part.file_size > LARGEST for part in archive.infolist()):
            raise ValueError(f"a part of it is larger than {LARGEST:,} bytes")
        found = json.loads(archive.read(DESCRIPTION), parse_constant=refuse_number, parse_float=refuse_number)
        if found["format_version"] > FORMAT_VERSION:
            cause = f"it has format {found['format_version']}, and this version reads up to {FORMAT_VERSION}"
            raise InputError(f"was written by a newer version: {cause}")
        levels, exponents = (np.frombuffer(archive.read(name), np.int8) for name in (LEVELS, EXPONENTS))
    for fault in faults(found, SHAPE):
        raise ValueError(fault)
    survey = Survey(
        **found["survey"] | {"spans": {name: Span(*span) for name, span in found["survey"]["spans"].items()}}
    )
    shape = len(found["members"]), len(found["names"])
    weights = np.ldexp(
        levels.reshape(*shape, WIDTH).astype(np.float32), exponents.reshape(*shape, 1).clip(max=LARGEST_EXPONENT)
    )
    members = [Member(own, **member) for own, member in zip(weights, found["members"], strict=True)]
    if fault := fault_in(survey, members, found):
        raise ValueError(fault)
    rest = (found[key] for key in ("favoured", "forbidden", "rules", "command"))
    return League(found["game"], found["base"], survey, found["names"], members, *rest)


def fault_in(survey: Survey, members: list[Member], found: dict[str, Any]) -> str:
    """Compiled code trusts all this."""
    if not (0 < len(members) <= MOST_MEMBERS and abs(sum(member.share for member in members) - 1) < 1e-3):
        return f"it needs from 1 to {MOST_MEMBERS} members, whose shares add up to 1"
    if not all(0 <= member.share <= 1 and 0 <= member.cutoff <= 1 for member in members):
        return "a member's share or cutoff is not between 0 and 1"
    if ("built_in" in found["base"]) == ("file" in found["base"]):
        return "it must name one base bot"
    if min(survey.odds.values(), default=0) < 0 or survey.payoff_spread <= 0 or survey.choices < 0:
        return "its survey has a negative number"
    for name, span in survey.spans.items():
        if None in (span.low, span.high, span.scale) or not (span.low <= span.high and span.scale > 0):
            return f"the range of {name} is impossible"
        is_too_wide = name.endswith(".option") and span.high - span.low > 2 * MOST_LEVELS
        if is_too_wide or max(-span.low, span.high) >> span.shift > LARGEST_LEVEL:
            return f"the range of {name} is too large"
    if any(len(pair) != 2 for wordings in found["rules"].values() for pairs in wordings.values() for pair in pairs):
        return "a range of its rules is incomplete"
    return ""

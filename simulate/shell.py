"""Commands as text. A file holds one in the POSIX form, whoever wrote it; people get it as their own shell reads it."""

import os
import re
import shlex
from collections.abc import Iterable

IS_WINDOWS = os.name == "nt"

# PowerShell hands on what follows this word as cmd would. cmd hands on the word itself, and `received` drops it.
VERBATIM = "--%"
PLAIN = re.compile(r"--?\w[\w-]*|[\w./\\][\w./\\:=+-]*", re.ASCII)
# What PowerShell would act on, or lose, even between double quotes.
NEEDS_VERBATIM = re.compile(r'[$`%"\u201c-\u201e]|\\$|^$')


def typed(words: Iterable[str]) -> str:
    """On Windows, one line that serves both PowerShell and cmd."""
    if not IS_WINDOWS:
        return shlex.join(words)
    line: list[str] = []
    for word in words:
        if PLAIN.fullmatch(word):
            line.append(word)
            continue
        if NEEDS_VERBATIM.search(word) and VERBATIM not in line:
            line.append(VERBATIM)
        # With each % outside the quotes, no two of them enclose the name of a variable.
        line.append("%".join(part and double_quoted(part) for part in word.split("%")) or '""')
    return " ".join(line)


def double_quoted(text: str) -> str:
    """A quote is doubled, since cmd would take \\" for the end. Nothing can quote a line break."""
    text = re.sub(r'(\\+)(?="|\Z)', r"\1\1", re.sub(r"[\r\n]", " ", text))
    return '"' + text.replace('"', '""') + '"'


def received(arguments: list[str]) -> list[str]:
    """The command line's words. Windows' shells leave ~ to the program."""
    if not IS_WINDOWS:
        return arguments
    words = (word for word in arguments if word != VERBATIM)
    return [os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word for word in words]  # noqa: PTH111


def stored(words: Iterable[str]) -> str:
    return shlex.join(words)


def words_of(command: str) -> list[str]:
    """Of a stored command, which may be damaged."""
    try:
        return shlex.split(command)
    except ValueError:
        return command.split()


def retyped(command: str) -> str:
    """A stored command, for this user to run."""
    return typed(words_of(command))

"""Read a user's text file, however it was saved."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from simulate.errors import InputError

LARGEST_FILE = 1_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # a free choice guesses worse


class Decoded(NamedTuple):
    text: str
    notices: tuple[str, ...]


def decoded(path: Path) -> Decoded:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    if len(raw) > LARGEST_FILE:
        raise InputError(f"{path}: the file is larger than {LARGEST_FILE:,} bytes")
    # Valid UTF-8 is no accident, though the library may prefer a garbled reading of a lone minus sign.
    readings = from_bytes(raw, cp_isolation=ENCODINGS, threshold=1.0)
    found = min(readings, key=lambda each: each.encoding != "utf_8" or b"\0" in raw, default=None)
    if found is None or "\0" in str(found):
        raise InputError(f"{path}: this is not a text file, or not in an encoding that can be read; save it as UTF-8")
    text = unicodedata.normalize("NFC", str(found))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").lstrip("\ufeff").rstrip("\x1a")
    advice = 'If names look garbled, save it as UTF-8 ("CSV UTF-8" in Excel)'
    notice = f"{path} is not Unicode, and was read as Windows-1252. {advice}."
    return Decoded(text, (notice,) if found.encoding == "cp1252" and not raw.isascii() else ())


def read_text(path: Path) -> str:
    return decoded(path).text

"""Read a user's text file, however it was saved."""

import codecs
import unicodedata
from pathlib import Path

from simulate.errors import InputError

LARGEST_FILE = 1_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    if len(raw) > LARGEST_FILE:
        raise InputError(f"{path}: the file is larger than {LARGEST_FILE:,} bytes")
    for encoding in encodings_for(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = unicodedata.normalize("NFC", text)
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").lstrip("\ufeff").rstrip("\x1a")
    raise InputError(f"{path}: this is not a text file")


def encodings_for(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if 0 in raw[:2]:
        return ("utf-16-be",) if raw[0] == 0 else ("utf-16-le",)
    return "utf-8", "cp1252"

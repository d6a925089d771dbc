"""A checksum of a parquet file's footer, kept in that footer. Parquet's own checksums cover only the pages."""

import zlib
from typing import BinaryIO

KEY, MARK, DIGITS = "simulate.footer", b"crc32:", 8
BLANK = MARK + b"0" * DIGITS
TAIL = 8  # the footer's length, and "PAR1"


def sealed(footer: bytes) -> bytes:
    """With the checksum of all the rest after the mark. A footer with no mark stays as it is."""
    before, mark, after = footer.rpartition(MARK)
    return b"%s%s%08x%s" % (before, mark, zlib.crc32(before + after[DIGITS:]), after[DIGITS:]) if mark else footer


def seal(file: memoryview) -> None:
    start = len(file) - TAIL - int.from_bytes(file[-TAIL:-4], "little")
    file[start:] = sealed(bytes(file[start:]))


def is_intact(file: BinaryIO) -> bool:
    file.seek(-TAIL, 2)
    file.seek(-TAIL - int.from_bytes(file.read(4), "little"), 2)
    footer = file.read()
    return sealed(footer) == footer

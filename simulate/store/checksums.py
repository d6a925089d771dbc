"""What a parquet file's footer says of it: its run and table, and a checksum of the footer itself, since parquet's own
cover only the pages."""

import zlib
from typing import BinaryIO

KEY, MARK, DIGITS = "simulate.footer", b"crc32:", 8
BLANK = MARK + b"0" * DIGITS
RUN_KEY = "simulate.run"
TAIL = 8  # the footer's length, and "PAR1"


def with_checksum(footer: bytes) -> bytes:
    """With the checksum of all the rest after the mark. A footer with no mark stays as it is."""
    before, mark, after = footer.rpartition(MARK)
    return b"%s%s%08x%s" % (before, mark, zlib.crc32(before + after[DIGITS:]), after[DIGITS:]) if mark else footer


def add_checksum(file: memoryview) -> None:
    start = len(file) - TAIL - int.from_bytes(file[-TAIL:-4], "little")
    file[start:] = with_checksum(bytes(file[start:]))


def read_footer(file: BinaryIO) -> bytes:
    file.seek(-TAIL, 2)
    file.seek(-TAIL - int.from_bytes(file.read(4), "little"), 2)
    footer = file.read()
    if with_checksum(footer) != footer or not footer.endswith(b"PAR1"):
        raise ValueError("the footer does not match its checksum")
    return footer


def run_mark(run_id: str, table: str) -> str:
    return f"{run_id}/{table}/"


def is_of_run(footer: bytes, run_id: str | None) -> bool:
    """The files of a run with no id, as version 0.1 wrote them, have none either."""
    return RUN_KEY.encode() not in footer if run_id is None else f"{run_id}/".encode() in footer

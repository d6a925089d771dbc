"""A checksum at the end of a page, which tells one that we wrote from the user's, and from one that they edited."""

import re
import zlib

from simulate.files import encoded

SIGNED = re.compile(rb"(.*)<!-- simulate ([0-9a-f]{8}) -->\s*", re.DOTALL)


def signed(text: str) -> str:
    body = f"{text.rstrip()}\n\n"
    return f"{body}<!-- simulate {checksum(bytes(encoded(body)))} -->\n"


def checksum(body: bytes) -> str:
    """Git may change a file's line ends."""
    return format(zlib.crc32(body.replace(b"\r\n", b"\n")), "08x")


def is_as_signed(content: bytes) -> bool | None:
    """None if it was never signed."""
    found = SIGNED.fullmatch(content)
    return checksum(found[1]) == found[2].decode() if found else False if b"<!-- simulate " in content else None

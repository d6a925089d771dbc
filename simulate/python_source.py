"""Read a user's Python file."""

from pathlib import Path

from simulate.errors import InputError

LARGEST_SOURCE = 10_000_000
TOO_NESTED = "an expression in it is too long or too deeply nested for Python"


def read_source(path: Path) -> bytes:
    """Python itself reads every encoding but UTF-16, in which Windows' shell saves."""
    try:
        if path.suffix.lower() == ".py" and path.stat().st_size > LARGEST_SOURCE:  # a compiled module may be larger
            raise InputError(
                f"{path}: the file is larger than {LARGEST_SOURCE:,} bytes; keep data in a file of its own"
            )
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    is_wide = source.startswith((b"\xff\xfe", b"\xfe\xff"))
    return with_plain_line_ends(source.decode("utf-16", "replace").encode() if is_wide else source)


def with_plain_line_ends(content: bytes) -> bytes:
    """Git and editors change those of a text file, and its hash must not follow. As in git, text has no zero byte."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")

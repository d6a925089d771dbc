"""Read a user's Python file."""

from pathlib import Path

from simulate.errors import InputError


def read_source(path: Path) -> bytes:
    """Python itself reads every encoding but UTF-16, in which Windows' shell saves."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    return source.decode("utf-16", "replace").encode() if source.startswith((b"\xff\xfe", b"\xfe\xff")) else source

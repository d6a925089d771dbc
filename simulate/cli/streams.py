"""Output that outlasts its reader."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from simulate import shell


class PipeSafeStream:
    """Once the reader has gone, as `head` does, the rest is dropped: the command ends with its own exit status."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        if hasattr(stream, "reconfigure"):
            # Windows gives a pipe or a file its old code page, which lacks most of the world's letters.
            encoding = "utf-8" if shell.IS_WINDOWS and "PYTHONIOENCODING" not in os.environ else None
            stream.reconfigure(encoding=encoding, errors="replace")

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # click would write past us, to mend an ASCII stream
            raise AttributeError(name)
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        with self.outlasting():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self.outlasting():
            self.stream.flush()

    @contextmanager
    def outlasting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:  # as Windows puts it
                raise
            self.drop_the_rest()

    def drop_the_rest(self) -> None:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, self.stream.fileno())
        os.close(nowhere)

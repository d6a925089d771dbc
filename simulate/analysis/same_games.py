"""Whether a change altered any game. One that did not is untested, which is not the same as harmless."""

import hashlib
from collections.abc import Sequence

from simulate.store.chunks import Chunk
from simulate.store.manifest import ALWAYS_WRITTEN

UNTESTED = "What differs may never come into play, or these bots may never use it."

Columns = Sequence[tuple[str, str]]


def shared_columns(*chunks: Chunk) -> Columns:
    """The outcome and every number that all have. Other labels are left out, since a new card shifts their codes."""
    return [
        (table, column)
        for table in ALWAYS_WRITTEN
        for column in chunks[0][table].columns
        if all(column in chunk[table] for chunk in chunks)
        and (column == "outcome" or chunks[0][table].labels(column) is None)
    ]


def hash_of(chunk: Chunk, columns: Columns) -> str:
    hashed = hashlib.sha256()
    for table, column in columns:
        hashed.update(chunk[table][column].tobytes())
    return hashed.hexdigest()[:20]

"""The forms in which a chunk comes back from a cluster: parquet for a run to store, and cells for a study to read."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from simulate.engine.run.match import Match
from simulate.engine.run.worker import Played
from simulate.store.writer import encode_chunk

CODEC = "zstd"  # most cells are small numbers, and shrink about tenfold


class Compressed(NamedTuple):
    tables: dict[str, tuple[tuple[int, ...], bytes]]  # each with its shape
    fired: list[int]

    def played(self) -> Played:
        cells = {
            name: np.frombuffer(pa.decompress(content, 4 * shape[0] * shape[1], CODEC), np.int32).reshape(shape)
            for name, (shape, content) in self.tables.items()
        }
        return Played(cells, self.fired)


def compressed(match: Match, games: range, played: Played) -> Compressed:
    tables = {name: (own.shape, pa.compress(own.tobytes(), CODEC, asbytes=True)) for name, own in played.cells.items()}
    return Compressed(tables, played.fired)


def as_files(run_id: str, match: Match, games: range, played: Played) -> dict[str, bytes]:
    return {name: file.to_pybytes() for name, file in encode_chunk(run_id, match.tables, games, played).items()}

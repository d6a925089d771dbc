"""Who plays against whom, and for what."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

TEAM, FACTION = "team", "faction"  # columns of `seats`
KEYS = ("cooperative", "teams", "factions", "played_for_score")  # in a manifest


class Contest(NamedTuple):
    is_cooperative: bool = False  # or solo
    has_teams: bool = False
    has_factions: bool = False
    is_for_score: bool = False

    @classmethod
    def of(cls, manifest: Mapping[str, Any]) -> Self:
        return cls(*(bool(manifest.get(key)) for key in KEYS))

    def facts(self) -> dict[str, bool]:
        return dict(zip(KEYS, self, strict=True))

    @property
    def has_one_win(self) -> bool:
        """All seats compete for it, so that one's gain is the others' loss."""
        return not (self.is_cooperative or self.has_teams or self.is_for_score)

    @property
    def sides(self) -> list[str]:
        """The columns that say what a seat plays as."""
        return [TEAM] * self.has_teams + [FACTION] * self.has_factions

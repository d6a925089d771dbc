"""What a review finds, and what it has learned of each card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simulate.analysis.intervals import Estimate
from simulate.analysis.samples import Sample
from simulate.framework.reporting.items import Item
from simulate.reviewing.arms import Contrast

TOO_STRONG, TOO_WEAK, UNTESTED, DISAGREE = "too_strong", "too_weak", "untested", "bots_disagree"
IN_LINE, IN_A_PAIR, UNSURE, NOT_RANKED = "in_line", "in_a_pair", "unsure", "not_ranked"
NO_PROBLEMS = (UNTESTED, DISAGREE)


class Excess(NamedTuple):
    """What a fix has to take away: by how much a figure misses its target."""

    contrast: Contrast
    target: Sample
    gap: Sample
    slack: float = 0.0  # by which a fix may pass the target


@dataclass
class Finding:
    kind: str
    items: Sequence[Item]
    headline: str  # one sentence
    bot: str
    effect: Estimate | None
    command: str
    replay: str
    size: float = 0.0  # in percentage points
    details: list[str] = field(default_factory=list)
    excess: Excess | None = None
    fix: Mapping[str, Any] | None = None
    fix_text: str = ""

    @property
    def is_problem(self) -> bool:
        return self.kind not in NO_PROBLEMS

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.headline, *self.details, self.fix_text]))

    def as_row(self) -> dict[str, Any]:
        figures = self.effect.named("effect") if self.effect else dict.fromkeys(("effect", "low", "high"))
        return {
            **{"kind": self.kind, "items": [item.name for item in self.items], "text": self.text, "bot": self.bot},
            **figures,
            **{"command": self.command, "replay": self.replay, "fix": self.fix},
        }


@dataclass
class Rating:
    item: Item
    worths: dict[str, Sample] = field(default_factory=dict)  # by bot
    bot: str = ""  # whose figure decides
    tier: str = UNSURE
    before: Sample | None = None  # its worth before the edit
    shift: Sample | None = None
    price: Estimate | None = None  # at which it is as good as the middle of its kind
    prices_played: tuple[float, float] = (0, 0)  # the lowest and the highest

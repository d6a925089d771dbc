"""Collects everything that is wrong with a user's tables, so that one run reports it all."""

from simulate.errors import InputError

MOST_SHOWN = 100


class Problems:
    def __init__(self) -> None:
        self.lines: dict[str, None] = {}
        self.warnings: list[str] = []  # what may be meant, but is more often a slip

    def __len__(self) -> int:
        return len(self.lines)

    def add(self, place: str, cause: object) -> None:
        self.lines |= dict.fromkeys(f"{place}: {line}" for line in str(cause).split("\n"))

    def take(self, error: InputError) -> None:
        self.lines |= dict.fromkeys(str(error).split("\n"))

    def refuse_any(self) -> None:
        lines = list(self.lines)
        if len(lines) > MOST_SHOWN:
            lines[MOST_SHOWN:] = [f"...and {len(lines) - MOST_SHOWN} more"]
        if lines:
            raise InputError("\n".join(([f"{len(self)} problems:"] if len(self) > 1 else []) + lines))

    def refuse_each(self) -> None:
        """For a caller that adds them to its own."""
        if self.lines:
            raise InputError("\n".join(self.lines))

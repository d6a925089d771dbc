"""How often `playtests` names the bot that a sheet was drawn from, raises a false alarm, and finds a planted gap.

python experiments/calibrate_playtests.py
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from simulate.planning.setups import setup_for
from simulate.playing.batch_runner import BatchRunner
from simulate.playtesting.model import Model
from simulate.playtesting.page import Page
from simulate.playtesting.playtests import USUAL_GAMES, candidates, page_for, played_by_each
from simulate.playtesting.record import Record

OWN = Path(__file__).parent / "own_games"
# Each with its table sizes.
GAMES = {"quacks": (3, 4), "antidote": (3, 4), "catquest": (2,), "drunkquest": (3, 4), str(OWN / "pig.py"): (2, 3)}
SHEETS = {12: 105, 50: 56, 200: 28}  # by their number of games
PLANTED = 40  # sheets of 50 games
COLUMNS = ["game", "seat", "hero", "score", "won", "est_minutes", "drinks"]


class Calibration:
    """One game's simulated tables, as the command plays them, and sheets from other seeds."""

    def __init__(self, game: str, runner: BatchRunner, file: Path) -> None:
        self.runner, self.file, self.seeds, setup = runner, file, count(1), runner.setup
        rules = setup.rules()
        seated = setup.but(strategies=candidates(setup, rules, []))
        self.plans = {size: seated.but(players=size).plan(rules, seated=False) for size in GAMES[game]}
        self.first = self.plans[GAMES[game][0]]
        self.model, self.usual = Model(self.first), rules.definition.default_strategy
        self.played = played_by_each(runner, self.plans, self.read(next(self.sheets(self.usual, 12, 1))), USUAL_GAMES)

    def sheets(self, bot: str, games: int, sheets: int) -> Iterator[pd.DataFrame]:
        parts, each = [], games // len(self.plans)
        for size, plan in self.plans.items():
            alone = replace(plan, contestants=[plan.contestants[plan.labels.index(bot)]], seed=next(self.seeds))
            chunk = self.runner.play(self.runner.match(alone), range(each * sheets))
            seats, whole = (chunk[name].table.to_pandas() for name in ("seats", "games"))
            rows = seats.merge(whole, on="game", suffixes=("", "_of_game")).filter(COLUMNS)
            parts.append(rows.assign(sheet=rows.game // each, game=size * each + rows.game % each))
        return (rows.drop(columns="sheet") for _, rows in pd.concat(parts, ignore_index=True).groupby("sheet"))

    def read(self, rows: pd.DataFrame) -> Record:
        rows.round().to_csv(self.file, index=False)
        return Record(self.file, self.model, None)

    def judge(self, rows: pd.DataFrame) -> Page:
        return page_for(self.read(rows), self.plans, self.played)

    def honest(self, games: int) -> Counter[str]:
        found, bots = Counter[str](), self.first.labels
        for bot in bots:
            for page in map(self.judge, self.sheets(bot, games, SHEETS[games] // len(bots))):
                is_best, is_alike = page.best == bot, bot in page.agreement.alike
                found.update(sheets=1, best=is_best, kept=is_best or is_alike, alarms=bool(page.disagreements))
        return found

    def planted(self) -> Counter[str]:
        """The first seat is given the least advantage that the command says these games can show."""
        found, sheets, luck = Counter[str](), list(self.sheets(self.usual, 50, PLANTED)), np.random.default_rng(0)
        power = next(each for each in self.judge(sheets[0]).powers if each.compared.figure.column == "seat")
        for rows in sheets:
            games = rows.game.unique()
            given = rows.game.isin(games[luck.random(len(games)) < power.gap / (1 - power.compared.usual.value)])
            page = self.judge(rows.assign(won=rows.won.mask(given, rows.seat == 0)))
            found.update(sheets=1, alarms=bool(page.disagreements))
        return found + Counter(points=round(100 * power.gap))


def main() -> None:
    print("| Game | Games a sheet | Sheets | Best is the bot | Bot is the best or like it | False alarms |")
    planted, total = {}, Counter[str]()
    for game in GAMES:
        with TemporaryDirectory() as folder, BatchRunner(setup_for("playtests", game, {})) as runner:
            calibration = Calibration(game, runner, Path(folder) / "sheet.csv")
            for games in SHEETS:
                total += (found := calibration.honest(games))
                print(row(Path(game).stem, games, found), flush=True)
            planted[Path(game).stem] = calibration.planted()
    print(row("All", "", total))
    for name, found in planted.items():
        print(
            f"{name}: a first seat with {found['points']} points more shows in {found['alarms']} of {found['sheets']}"
        )


def row(name: str, games: object, found: Counter[str]) -> str:
    shares = " | ".join(f"{found[key] / found['sheets']:.1%}" for key in ("best", "kept", "alarms"))
    return f"| {name} | {games} | {found['sheets']} | {shares} |"


if __name__ == "__main__":
    main()

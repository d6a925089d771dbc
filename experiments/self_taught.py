"""How strong and how fast self-taught bots are, on seeds that nothing was trained on.

python experiments/self_taught.py [PART...] [--keep DIR]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from exploitability import KUHN, exploitability, frequencies

import simulate
from simulate.engine.jit.units import Build
from simulate.framework.definition import RuleSources
from simulate.framework.trained.bot_file import as_bytes
from simulate.learning.budget import Budget
from simulate.learning.league_play import FIRM_CUTOFF, FOUNDER
from simulate.learning.training import course_for
from simulate.planning.setups import setup_for
from simulate.registry import GAMES, find_game

OWN_GAMES, SEED = Path(__file__).parent / "own_games", 2027
BOOTS = "id,name,copies,kind,slot,effects\nboots,Boots,1,permanent,shoes,on_run: self level 3\n"
MAGE = {"heroes.mage.minus": "play: monster add_levels -4", "heroes.mage.plus": "play: monster add_levels 4"}


def shown(row: dict[str, Any], key: str = "win_rate") -> str:
    return f"{row[key]:.1%} ({row['low']:.1%} to {row['high']:.1%})"


def wins(game: Any, bot: Any, table: Any, games: int = 40_000, **options: Any) -> str:
    seats = options.get("players") or find_game(str(game)).rules.usual_players
    results = simulate.run(game, games=games, strategies=[bot, *[table] * (seats - 1)], seed=SEED, **options)
    return shown(results.summary()["strategies"][0])


def trained(game: Any, file: Path, **options: Any) -> Path:
    if not file.exists():
        began = time.monotonic()
        simulate.train(game, out=file, **options)
        print(f"  {file.name} took {time.monotonic() - began:.0f} s")
    return file


def strength(folder: Path) -> None:
    for game in GAMES:
        best = find_game(game).best_strategy
        print(f"{game}: learned against {best}: {wins(game, 'learned', best)}")
    print(f"quacks, all_in: {wins('quacks', 'learned', 'expectimax', 20_000, variant='all_in')}")


def speed(folder: Path) -> None:
    """One such seat among the game's default bots."""
    for game in GAMES:
        definition, speeds = find_game(game), []
        for bot, games in (("learned", 20_000), ("lookahead", 24)):
            line_up = [bot, *[definition.default_strategy] * (definition.rules.usual_players - 1)]
            simulate.run(game, games=1, strategies=line_up)  # compiles
            began = time.process_time()
            simulate.run(game, games=games, strategies=line_up, jobs=1, seed=SEED)
            speeds.append(games / (time.process_time() - began))
        print(f"{game}: {speeds[0]:,.0f} games a CPU second, {speeds[0] / speeds[1]:,.0f} times lookahead's")


def heroes(folder: Path) -> None:
    """With every seat given one Hero: what using it gains a bot."""
    every = [card["card"] for card in simulate.list_cards("drunkquest") if card["table"] == "heroes"]
    for hero in every:
        only = {f"heroes.{each}.copies": 6 * (each == hero) for each in every}
        for bot in (
            find_game("drunkquest").rules(RuleSources()).data_folder / "learned.bot",
            "chugger",
        ):  # as a file, it is not adapted
            print(f"{hero}, {Path(bot).name}: {worth_of('use_hero', bot, 2000, set=only)}")


def worth_of(item: str, bot: Any, games: int = 10_000, **options: Any) -> str:
    study = simulate.impact("drunkquest", only=item, strategies=bot, games=games, seed=SEED, **options)
    return shown(study.summary()["items"][0], "effect")


def abuses(folder: Path) -> None:
    (boots := folder / "treasures_additions.csv").write_text(BOOTS)
    edits: dict[str, Any] = {"boots": {"rules": boots}, "mage": {"set": MAGE}}
    for item, edit in edits.items():
        adapted = trained("drunkquest", folder / f"{item}.bot", from_="learned", minutes=0.5, **edit)
        for bot in ("chugger", adapted):
            print(f"{item}, to {Path(bot).name}: {worth_of(item, bot, **edit)}")


def lone_learner(game: str, file: Path, minutes: float) -> Path:
    """A league's first member, trained by itself."""
    if not file.exists():
        setup = setup_for("train", game, {})
        course, base = course_for(setup, setup.plan(seated=False), file)
        with ExitStack() as stack:
            play = course.start(stack, Build(), setup.jobs, Budget(None, minutes / FOUNDER))
            play.found()
            members = [replace(member, cutoff=FIRM_CUTOFF) for member in play.members()]
            file.write_bytes(as_bytes(course.league(play, members, base, "")))
    return file


def attacks(folder: Path) -> None:
    for name, target in {"lone": lone_learner("catquest", folder / "lone.bot", 0.5), "learned": "learned"}.items():
        attacker = trained("catquest", folder / f"against_{name}.bot", strategies=target, minutes=2, seed=1)
        print(f"catquest: a two-minute attacker against {name}: {wins('catquest', attacker, target)}")


def pig(folder: Path) -> None:
    bot = trained(game := OWN_GAMES / "pig.py", folder / "pig.bot", from_="random", minutes=9)
    print(f"pig, against optimal play: {wins(game, bot, OWN_GAMES / 'optimal_pig.py', 1_000_000)}")


def kuhn(folder: Path) -> None:
    bot = trained(KUHN, folder / "kuhn.bot", from_="random", minutes=2)
    print(f"kuhn: exploitable for {exploitability(frequencies(str(bot), 4_000_000)):.4f} chips a hand")


def deck(folder: Path) -> None:
    for seed in range(1, 6):
        bot = trained(game := OWN_GAMES / "deck_builder.py", folder / f"deck_{seed}.bot", minutes=3, seed=seed)
        cards = simulate.run(game, games=2000, strategies=bot, seed=SEED, detail="cards").table("cards")
        plays = cards.groupby("card", observed=True)["times_played"].sum() / 4000
        engine = ", ".join(f"{card} {plays.get(card, 0):.1f}" for card in ("chapel", "village", "laboratory"))
        print(f"deck-builder, seed {seed}, against money: {wins(game, bot, 'money')}; plays a game: {engine}")


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (strength, speed, heroes, abuses, attacks, pig, kuhn, deck)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--keep", type=Path, help="a folder for the bots, which are then trained only once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.parts:
            PARTS[name](options.keep or Path(scratch))


if __name__ == "__main__":
    main()

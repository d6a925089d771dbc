"""How often `review` names a harmful edit and the starter gate fails it, and how often they blame a harmless one.

python experiments/edit_benchmark/run.py draw|review|gate [--seed N] [--keep DIR]

`draw` writes the edits and their truth to edits.json, and the others their verdicts to the --keep folder. Each goes on
from where it was stopped.
"""

import argparse
import json
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from drawing import Cards
from truth import GROSS, MILD, Truth

import simulate
from simulate.reviewing.findings import NO_PROBLEMS

HERE, DECK, HARMLESS = Path(__file__).parent, "deck_builder", "harmless"
GAMES = ("drunkquest", "antidote", "quacks", "catquest", DECK)
# For each edit whether it is mild (under 12 points) or gross: fifteen of each.
HARMFUL = {
    "overpowered": {"drunkquest": "mg", "antidote": "mmg", "quacks": "mmg", "catquest": "mg", DECK: "mg"},
    "dead": {"antidote": "m", "quacks": "mg", "catquest": "mgg", DECK: "gg"},
    "pair": {"drunkquest": "mgg", "antidote": "mg"},
    "unknown_use": {"drunkquest": "mmmgg"},
}
MOST_SECONDS = 180


def slots() -> Iterator[tuple[str, str, str, str]]:
    """Each one's name, kind, game and size."""
    for kind, by_game in {**HARMFUL, HARMLESS: dict.fromkeys(GAMES, "-" * 6)}.items():
        for game, sizes in by_game.items():
            yield from ((f"{kind} {game} {number}", kind, game, size) for number, size in enumerate(sizes, 1))


def source_of(game: str, keep: Path) -> str:
    """The deck-builder is copied, since its league is kept beside it."""
    for file in (HERE.parent / "own_games").glob(f"{DECK}*.*") if game == DECK else ():
        shutil.copyfile(file, keep / file.name)
    return str(keep / f"{DECK}.py") if game == DECK else game


def stored(file: Path) -> dict[str, Any]:
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def store(file: Path, entries: dict[str, Any]) -> None:
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    file.with_suffix(".part").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    file.with_suffix(".part").replace(file)


def draw(file: Path, keep: Path, seed: int) -> None:
    edits, truth_of = stored(file), cache(lambda game: Truth(source_of(game, keep)))
    for name, kind, game, size in (slot for slot in slots() if slot[0] not in edits):
        truth, cards = truth_of(game), Cards(source_of(game, keep), random.Random(f"{seed} {name}"))
        taken = {edit["item"] for edit in edits.values() if (edit["kind"], edit["game"]) == (kind, game)}
        began, seen = time.monotonic(), list[Any]()
        for _ in count():
            if time.monotonic() > began + MOST_SECONDS or len(seen) > 1000:
                print(f"{name}: none was found", flush=True)
                break
            seen.append((ladder := getattr(cards, kind)()).rungs)
            if ladder.item.name in taken or ladder.rungs in seen[:-1]:
                continue
            band, sign = MILD if size == "m" else GROSS, -1 if kind == "dead" else 1
            if found := truth.harmless(ladder) if kind == HARMLESS else truth.harmful(ladder, band, sign):
                edits[name] = {"kind": kind, "game": game, **found}
                print(f"{name}, in {time.monotonic() - began:.0f} s: {found}", flush=True)
                store(file, edits)
                break


def review(file: Path, keep: Path, seed: int) -> None:
    edits, verdicts = stored(file), stored(kept := keep / f"reviews-{seed}.json")
    for name, edit in ((name, edit) for name, edit in edits.items() if name not in verdicts):
        game, began = source_of(edit["game"], keep), time.monotonic()
        found = simulate.review(game, set=edit["set"], minutes=1, seed=seed).summary()
        own = [each for each in found["findings"] if edit["item"] in each["items"]]
        verdicts[name] = {
            "is_blamed": any(each["kind"] not in NO_PROBLEMS for each in own),
            "is_fixed": any(each["fix"] for each in own),
            "verdict": found["verdict"],
            "seconds": round(time.monotonic() - began),
            "findings": [(each["kind"], each["items"], each["effect"]) for each in found["findings"]],
        }
        print(f"{name}, truth {edit['points'][0]}: {verdicts[name]}", flush=True)
        store(kept, verdicts)
    for kind in [*HARMFUL, HARMLESS]:
        own = [verdicts[name] for name, edit in edits.items() if edit["kind"] == kind]
        blamed, fixed = (sum(each[key] for each in own) for key in ("is_blamed", "is_fixed"))
        said = dict(Counter(each["verdict"] for each in own))
        print(f"{kind}: the card was blamed in {blamed} of {len(own)}, with a fix in {fixed}; verdicts {said}")
    print_seconds(verdicts)


def starter_for(game: str, keep: Path) -> Path:
    if not (path := keep / f"{game}-balance.toml").exists():
        began = time.monotonic()
        simulate.new_check(source_of(game, keep), path)
        print(f"{game}: the starter took {time.monotonic() - began:.0f} s", flush=True)
    return path


def gate(file: Path, keep: Path, seed: int) -> None:
    edits, verdicts = stored(file), stored(kept := keep / f"gates-{seed}.json")
    starters = {edit["game"]: starter_for(edit["game"], keep) for edit in edits.values()}
    for name, edit in ((name, edit) for name, edit in edits.items() if name not in verdicts):
        began = time.monotonic()
        (found,) = simulate.check(starters[edit["game"]], set=edit["set"], seed=seed).summary()["files"]
        rows = [row for check in found["checks"] for row in check["figures"] if row["verdict"] == found["verdict"]]
        verdicts[name] = {
            "verdict": found["verdict"],
            "is_blamed": any(row["verdict"] == "fail" and row["group"] == edit["item"] for row in rows),
            "seconds": round(time.monotonic() - began),
            "figures": [row["text"] for row in rows if row["verdict"] != "pass"][:3],
        }
        print(f"{name}, truth {edit['points'][0]}: {verdicts[name]}", flush=True)
        store(kept, verdicts)
    for kind in [*HARMFUL, HARMLESS]:
        own = [verdicts[name] for name, edit in edits.items() if edit["kind"] == kind]
        said, blamed = dict(Counter(each["verdict"] for each in own)), sum(each["is_blamed"] for each in own)
        print(f"{kind}: {said}; the card was blamed in {blamed}")
    print_seconds(verdicts)


def print_seconds(verdicts: dict[str, Any]) -> None:
    seconds = [each["seconds"] for each in verdicts.values()]
    print(f"seconds: median {median(seconds):g}, most {max(seconds)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("draw", "review", "gate"))
    parser.add_argument("--seed", type=int, default=0, help="of the edits that are drawn, or of the games")
    parser.add_argument("--edits", type=Path, default=HERE / "edits.json")
    parser.add_argument("--keep", type=Path, default=Path("runs/edit-benchmark"))
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    {"draw": draw, "review": review, "gate": gate}[options.step](options.edits, options.keep, options.seed)


if __name__ == "__main__":
    main()

"""Play the experiments, and write their Markdown reports into results/.

python experiments/publish.py                        # all of them
python experiments/publish.py quacks antidote/cards  # one game's, and one more
"""

import argparse
import os
import shutil
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import simulate

ROOT = Path(__file__).resolve().parent.parent
EXPERIMENTS, RESULTS = Path("experiments"), Path("results")


def experiments() -> dict[str, Path]:
    """By GAME/NAME. Rule files name no game, and the gates have no report to publish."""
    found = {}
    for file in sorted(EXPERIMENTS.glob("*/*.toml")):
        if "game" in tomllib.loads(file.read_text("utf-8")) and file.parent.name != "checks":
            found[f"{file.parent.name}/{file.stem}"] = file
    return found


def publish(file: Path, folder: Path, jobs: int | None) -> None:
    """The earlier report stays until the new one is whole."""
    with TemporaryDirectory() as scratch:
        played = Path(scratch, f"{file.stem}-001")  # as `simulate run` names it, for the report's replay commands
        if file.stem == "fix":  # a gate that the game fails, with the keys that may mend it
            result: simulate.Results | simulate.Study = simulate.tune(file.as_posix(), jobs=jobs)
        else:
            result = simulate.experiment(file.as_posix(), jobs=jobs, out=played)
        study = result.report() if isinstance(result, simulate.Results) else result
        study.save(scratch)
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        shutil.copyfile(Path(scratch, "report.md"), folder / "report.md")
        if Path(scratch, "figures").exists():
            shutil.copytree(Path(scratch, "figures"), folder / "figures")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME[/NAME]", help="the default is all")
    parser.add_argument("--jobs", type=int, help="threads; the default is every usable CPU")
    arguments = parser.parse_args()
    os.chdir(ROOT)  # a report ends with its command, whose path must hold on any machine
    known, wanted = experiments(), dict[str, Path]()
    for given in arguments.names:
        chosen = {name: file for name, file in known.items() if given in (name, file.parent.name)}
        if not chosen:
            parser.error(f"there is no experiment {given}; choose from {', '.join(known)}")
        wanted |= chosen
    for name, file in (wanted or known).items():
        began = time.process_time()
        publish(file, RESULTS / name, arguments.jobs)
        print(f"{RESULTS / name}: {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()

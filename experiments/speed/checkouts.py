"""Versions of simulate, unpacked side by side. They share this environment's libraries, and each has its own cache."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]


class Checkout:
    def __init__(self, scratch: Path, commit: str | None) -> None:
        """Without a commit, it is a copy of the working tree."""
        self.folder = scratch / (commit or "now")
        if commit:
            archive = scratch / f"{commit}.zip"
            subprocess.run(["git", "archive", "-o", archive, commit, "simulate", "strategies"], cwd=ROOT, check=True)
            shutil.unpack_archive(archive, self.folder)
        else:
            for name in ("simulate", "strategies"):
                shutil.copytree(ROOT / name, self.folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        (self.folder / "strategies").rename(self.folder / "simulate" / "strategies")  # as an install has them
        compileall.compile_dir(self.folder, quiet=1)

    def python(self, *arguments: object, cache: str | None = None) -> str:
        variables = {"PYTHONPATH": str(self.folder), "SIMULATE_CACHE_DIR": cache or str(self.folder / "cache")}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed in {self.folder.name}:\n{done.stderr}")
        return done.stdout

    def measure(self, what: str, **options: Any) -> Any:
        return json.loads(self.python(Path(__file__).with_name("work.py"), what, json.dumps(options)))

    def seconds_to_run(self, game: object, cache: str | None = None) -> float:
        """The whole command, for 1,000 games."""
        with tempfile.TemporaryDirectory() as out:
            began = time.perf_counter()
            self.python("-m", "simulate", "run", game, "-n", 1000, "--out", out, cache=cache)
            return time.perf_counter() - began

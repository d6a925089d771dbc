"""Files as they were at a git commit. The repository and its working folder are left as they are."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from simulate.engine.jit.cache import cache_folder
from simulate.engine.sources import digest
from simulate.errors import InputError
from simulate.files import draft_in, nearest_existing

SHALLOW = "A CI job's shallow clone may lack it: fetch it first"


def git(folder: Path, *words: str, given: bytes = b"", **variables: str) -> bytes:
    command = ["git", "-C", str(folder), "--literal-pathspecs", "-c", "core.splitIndex=false", *words]
    try:
        done = subprocess.run(command, input=given, capture_output=True, env=os.environ | variables, check=False)
    except OSError as error:
        raise InputError(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        raise InputError(f"git says: {os.fsdecode(done.stderr).strip().partition(chr(10))[0].removeprefix('fatal: ')}")
    return done.stdout


class Commit:
    def __init__(self, ref: str, path: Path) -> None:
        """Of the repository that `path` lies in."""
        folder = nearest_existing(path if path.is_dir() else path.parent)
        self.root = Path(os.fsdecode(git(folder, "rev-parse", "--show-toplevel")).rstrip("\r\n")).resolve()
        try:
            found = git(self.root, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
        except InputError:
            raise InputError(f'git knows no commit "{ref}". {SHALLOW}') from None
        self.ref, self.id = ref, found.decode().strip()

    def place_of(self, path: Path) -> Path | None:
        """From the repository's top folder. None if it lies outside."""
        return path.resolve().relative_to(self.root) if path.resolve().is_relative_to(self.root) else None

    def copy_to(self, folder: Path, part: Path = Path()) -> None:
        with TemporaryDirectory() as scratch:
            index = str(Path(scratch, "index"))
            git(self.root, "read-tree", self.id, GIT_INDEX_FILE=index)
            names = git(self.root, "ls-files", "-z", "--", part.as_posix(), GIT_INDEX_FILE=index)
            prefix = f"--prefix={folder.resolve().as_posix()}/"
            git(self.root, "checkout-index", "-z", "--stdin", prefix, given=names, GIT_INDEX_FILE=index)


def path_and_ref(path: Path) -> tuple[Path, str]:
    """Of PATH@REF. A path that exists has no ref."""
    text = path.as_posix()
    marks = [at.start() for at in re.finditer(r"(?<=.)@(?=([^/]+))", text) if not os.path.lexists(text[: at.end(1)])]
    if not marks:
        return path, ""
    mark = next((each for each in reversed(marks) if os.path.lexists(text[:each])), marks[0])  # either part may hold @
    return Path(text[:mark]), text[mark + 1 :]


def one_version_each(paths: Sequence[Path]) -> list[Path | None]:
    """A later version of a path takes the earlier one's place, and leaves None in its own."""
    found: list[Path | None] = []
    for path in paths:
        home = path_and_ref(path)[0].resolve()
        same = (
            at for at, each in enumerate(found) if each and each != path and path_and_ref(each)[0].resolve() == home
        )
        if (place := next(same, None)) is not None:
            found[place] = path
        found.append(path if place is None else None)
    return found


def at_commit(path: Path) -> Path:
    """A copy of what PATH@REF names, and any other path as it is. A run's replays need the copy, so it is kept."""
    home, ref = path_and_ref(path)
    try:
        return kept_copy(home, ref) if ref else path
    except InputError as error:
        raise InputError(f"{path}: there is no such file or folder, nor can it be read as PATH@REF: {error}") from None


def kept_copy(path: Path, ref: str) -> Path:
    commit = Commit(ref, path)
    if (place := commit.place_of(path)) is None:
        raise InputError(f"{path} leads out of its repository")
    try:
        folder = cache_folder() / "commits" / digest([commit.id, place.as_posix()])
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with draft_in(folder.parent, [folder.name]) as draft:
                commit.copy_to(draft / "new", place)
                if not (draft / "new" / place).exists():
                    raise InputError(f"{ref} has no {place.as_posix()}")
                if not folder.exists():  # another command may have been quicker
                    (draft / "new").rename(folder)
    except (OSError, RuntimeError) as error:
        raise InputError(f"the cache cannot hold a copy ({error}); set SIMULATE_CACHE_DIR") from None
    return folder / place

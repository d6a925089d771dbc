"""A hook for MkDocs. The pages link to the project's files as a code host needs; this brings those into the site."""

import os
import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parent.parent.parent
DOCS = ROOT / "docs"
LINK = re.compile(r"(?<=]\()(?!\w+:)[^)#\s]+")
CODE_IN_A_TABLE = re.compile(r"^\|.*", re.MULTILINE)


def place_in_site(file: Path) -> Path:
    return file.relative_to(DOCS) if file.is_relative_to(DOCS) else "project" / file.relative_to(ROOT)


def on_files(files: Files, config: Any) -> Files:
    pages, known = list(DOCS.rglob("*.md")), set[Path]()
    for page in pages:  # the list grows
        for file in ((page.parent / link).resolve() for link in LINK.findall(page.read_text("utf-8"))):
            if file.is_file() and not file.is_relative_to(DOCS) and file not in known:
                known.add(file)
                pages += [file] * (file.suffix == ".md")
                files.append(File.generated(config, place_in_site(file).as_posix(), abs_src_path=str(file)))
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    source = Path(page.file.abs_src_path).resolve()

    def moved(link: re.Match[str]) -> str:
        file = (source.parent / link[0]).resolve()
        is_ours = file.is_file() and file.is_relative_to(ROOT)
        return (
            Path(os.path.relpath(place_in_site(file), place_in_site(source).parent)).as_posix() if is_ours else link[0]
        )

    def unescaped(row: re.Match[str]) -> str:
        """A code host needs a backslash before a bar within code, and MkDocs would print it."""
        return re.sub(r"`[^`]*`", lambda code: code[0].replace("\\|", "|"), row[0])

    return CODE_IN_A_TABLE.sub(unescaped, LINK.sub(moved, markdown))

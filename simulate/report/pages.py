"""A document as one self-contained HTML page, or as Markdown with its figures beside it."""

import base64
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, Template

from simulate.report.document import Block, Chart, Command, Document, Grid
from simulate.report.figures import as_svg
from simulate.report.folder import FIGURES
from simulate.report.markdown import code_block, plain, table


@cache
def template(name: str) -> Template:
    text = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8")
    return Environment(autoescape=True, keep_trailing_newline=True).from_string(text)


class Pages:
    """Draws each figure once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        charts = enumerate(document.charts, 1)
        self.drawn = {id(chart): (figure_name(place, chart), as_svg(chart)) for place, chart in charts}

    def html(self, is_page: bool = True) -> str:
        def picture(chart: Chart) -> str:
            return f"data:image/svg+xml;base64,{base64.b64encode(self.drawn[id(chart)][1].encode()).decode()}"

        return template("report.html").render(document=self.document, picture=picture, is_page=is_page)

    def files(self) -> dict[str, str]:
        markdown = "\n\n".join(self.paragraphs()) + "\n"
        return {"report.html": self.html(), "report.md": markdown, **dict(self.drawn.values())}

    def paragraphs(self) -> Iterator[str]:
        document = self.document
        yield from (f"# {plain(document.title)}", *map(plain, filter(None, (document.subtitle, document.about))))
        yield f"## {plain(document.verdict or 'Findings')}"
        numbered = (f"{place}. {plain(finding)}" for place, finding in enumerate(document.findings, 1))
        yield "\n".join(numbered) or plain(document.no_findings)
        yield from map(plain, document.headlines)
        yield from (f"> {plain(warning)}" for warning in document.warnings)
        for section in document.sections:
            yield f"## {plain(section.title)}"
            for block in section.blocks:
                yield from self.markdown(block)
        yield from ("## Notes", *map(plain, document.notes)) if document.notes else ()

    def markdown(self, block: Block) -> Iterator[str]:
        if isinstance(block, str):
            yield plain(block)
        elif isinstance(block, Command):
            yield code_block(block.text)
        elif isinstance(block, Grid):
            if block.title:
                yield f"**{plain(block.title)}**"
            yield table(block.headers, block.rows, block.numeric_from)
        elif block.kind == "table":
            yield from self.markdown(block.grid)
        else:
            yield f"![{plain(block.title)}]({self.drawn[id(block)][0]})"
            if block.note:
                yield (plain(block.note))
            if block.has_table:
                yield from ("<details><summary>The numbers</summary>", *self.markdown(block.grid), "</details>")


def figure_name(place: int, chart: Chart) -> str:
    words = re.sub(r"[^a-z0-9]+", "-", chart.title.lower())[:50].strip("-")
    return f"{FIGURES}/{place:02}-{words}.svg"

"""The project's pages, and the examples in them."""

import re
from typing import NamedTuple

from tests import ROOT

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for pattern in ("*.md", "docs/**/*.md", "experiments/README.md", "results/README.md")
    for page in sorted(ROOT.glob(pattern))
}
FENCE = re.compile(
    r"(?:\b(?:as|to|in) `(?P<file>[^`\s]+\.\w+)`:\n\n)?^```(?P<language>\w*)\n(?P<code>.*?)^```", re.S | re.M
)


class Example(NamedTuple):
    language: str
    code: str
    file: str | None  # that the sentence before it ends with


def examples_in(page):
    return [Example(**found.groupdict()) for found in FENCE.finditer(PAGES[page])]

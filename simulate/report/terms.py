"""Names that complete by tab, and show what they mean."""

import html
from collections.abc import Iterator, Mapping
from typing import Any, Self

from simulate.errors import InputError, unknown


class Term(str):
    """It is the name itself, so it can be passed wherever that can."""

    meaning: str

    def __new__(cls, name: str, meaning: str = "") -> Self:
        term = super().__new__(cls, name)
        term.meaning = term.__doc__ = meaning  # IPython's `?` shows the docstring
        return term

    def __repr__(self) -> str:
        return f"{self}: {self.meaning}"


class Unknown(InputError, AttributeError):
    """`hasattr` and completers expect an AttributeError."""


class Terms:
    """Each name is a key, and an attribute, for which a dot leads one level further. They have no public methods,
    since a card may be called anything."""

    def __init__(self, what: str, meanings: Mapping[str, str], prefix: str = "", short: bool = False) -> None:
        """With `short`, the last part of a name will do, and stands for the first name that ends so."""
        self._what, self._prefix = what, prefix
        self._listed = {name.removeprefix(prefix): Term(name, meaning) for name, meaning in meanings.items()}
        ends = {name.rpartition(".")[2]: meanings[name] for name in reversed(list(meanings)) if short}
        self._terms = {**self._listed, **{name: Term(name, meaning) for name, meaning in ends.items()}}
        for head in {name.partition(".")[0] for name in self._listed if "." in name}:
            start = f"{prefix}{head}."
            vars(self)[head] = Terms(what, {n: m for n, m in meanings.items() if n.startswith(start)}, start)
        vars(self).update({name: term for name, term in self._terms.items() if name.isidentifier() and name[0] != "_"})

    def __getitem__(self, name: str) -> Term:
        if str(name) not in self._terms:
            raise Unknown(unknown(self._what, str(name), self._terms))
        return self._terms[str(name)]

    def __iter__(self) -> Iterator[Term]:
        return iter(self._listed.values())

    def __len__(self) -> int:
        return len(self._listed)

    def __contains__(self, name: object) -> bool:
        return name in self._terms

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise Unknown(unknown(self._what, name, [each for each in vars(self) if not each.startswith("_")]))

    def _ipython_key_completions_(self) -> list[str]:
        return list(self._terms)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self)) or f"There is no {self._what}."

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'
        rows = (cell.format(html.escape(term)) + cell.format(html.escape(term.meaning)) for term in self)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

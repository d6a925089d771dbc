"""`where`: which rows count."""

import keyword
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from simulate.errors import InputError, unknown
from simulate.planning.plans import several

# A quoted text, a variable, a name in backticks, or a dotted name with what follows it.
TOKEN = re.compile(
    r"""(?P<quote>['"])(?P<text>.*?)(?P=quote)|@[\w.]+|`(?P<ticked>[^`]+)`|"""
    r"""(?<![\w.])(?P<name>[^\W\d][\w.]*)(?P<is_called>\s*(?:\(|=(?!=)))?"""
)
EXAMPLES = """a query such as "strategy == 'odds' and score > 10", or a dict such as {"seat": [0, 1]}"""


class Condition:
    """A pandas query, in which `@name` is one of `variables`; or for each column, the values to keep."""

    def __init__(self, where: Any, variables: Mapping[str, Any], is_known: Callable[[str], bool]) -> None:
        if not isinstance(where, str | Mapping | None):
            raise InputError(f"where is {EXAMPLES}, and not a {type(where).__name__}")
        self.variables, self.is_known = variables, is_known
        self.allowed = {str(name): several(own) for name, own in where.items()} if isinstance(where, Mapping) else {}
        self.names, self.texts = list(self.allowed), list[str]()
        clauses = (f"{name} is {' or '.join(map(str, values))}" for name, values in self.allowed.items())
        self.shown = str(where) if isinstance(where, str) else " and ".join(clauses)
        self.query = TOKEN.sub(self.read, where.strip()) if isinstance(where, str) else ""

    def read(self, token: re.Match[str]) -> str:
        """Notes the names and the texts, and puts each name in backticks, since it may have a dot."""
        if token["quote"]:
            self.texts.append(token["text"])
        if token["ticked"]:
            self.names.append(token["ticked"])
        if not (name := token["name"]) or keyword.iskeyword(name) or (token["is_called"] and "." not in name):
            return token[0]
        parts = name.split(".")
        starts = [".".join(parts[:end]) for end in range(len(parts), 0, -1)]
        # What is called is a method of the column before it.
        found = next(filter(self.is_known, starts), starts[1].removesuffix(".str") if token["is_called"] else name)
        self.names.append(found)
        return f"`{found}`{token[0].removeprefix(found)}"

    def check_labels(self, labels: Mapping[str, Sequence[str]]) -> None:
        """By name. A misspelt label would match no row, or with != every row, and nobody would be told."""
        for name, values in self.allowed.items():
            for value in (value for value in values if labels[name] and str(value) not in labels[name]):
                raise InputError(f"where: {unknown(name, str(value), labels[name])}")
        known = dict.fromkeys(label for name in self.names for label in labels[name])
        for text in (text for text in self.texts if known and text not in known and ".str." not in self.query):
            raise InputError(f"where: {unknown('label', text, known)}")

    def applied(self, rows: pd.DataFrame) -> pd.DataFrame:
        for name, values in self.allowed.items():
            is_label = isinstance(rows[name].dtype, pd.CategoricalDtype)
            rows = rows[rows[name].isin(list(map(str, values)) if is_label else values)]
        if not self.query:
            return rows
        try:
            kept = rows.eval(self.query, engine="python", local_dict=dict(self.variables), global_dict={})
        except Exception as error:
            raise InputError(f'where="{self.shown}" cannot be worked out: {error}. It takes {EXAMPLES}') from None
        if isinstance(kept, pd.DataFrame):  # pandas took it for an assignment
            raise InputError(f'where="{self.shown}" has a single =. Write == for "is equal to"')
        if not (isinstance(kept, pd.Series) and kept.dtype == np.bool_):
            raise InputError(f'where="{self.shown}" is not true or false for each row. It takes {EXAMPLES}')
        return rows[kept]

"""The settings `columns.TABLE.COLUMN`, by which a user says which header holds which column."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from simulate.errors import unknown
from simulate.rules.card_tables import TableShape
from simulate.rules.kinds import as_toml, spelling
from simulate.rules.layers import Layer
from simulate.rules.problems import Problems

PREFIX = "columns."


def map_line(shape: TableShape, column: str, *headers: str) -> str:
    """With no header, it says that the sheet has no such column."""
    return f"{PREFIX}{shape.name}.{column} = {as_toml(list(headers) if headers[1:] else ''.join(headers))}"


class ColumnMap:
    def __init__(self) -> None:
        self.headers: dict[tuple[str, str], list[str]] = {}  # by table and column
        self.unmet: dict[tuple[str, str], str] = {}  # where those are set that no sheet has had

    def take_from(self, layer: Layer, shapes: Sequence[TableShape], problems: Problems) -> Layer:
        """Returns the layer without its keys."""
        by_name = {shape.name: shape for shape in shapes}
        own = {key: value for key, value in layer.values.items() if key.startswith(PREFIX)}
        for key, value in own.items():
            table, _, column = spelling(key.removeprefix(PREFIX)).partition(".")
            place, headers = f"{layer.place(key)}: {key}", value if isinstance(value, list | tuple) else [value]
            if table not in by_name or not column:
                problems.add(place, unknown("table", table, by_name) if column else "write it as columns.TABLE.COLUMN")
            elif column not in by_name[table].fields:
                problems.add(place, f"{unknown('column', column, by_name[table].fields)} Our name goes before the =.")
            elif not all(isinstance(header, str) for header in headers):
                problems.add(place, "it needs a header, in quotes")
            elif headers[1:] and column not in (*by_name[table].effect_columns, "text"):
                problems.add(place, "only effects and text can stand in several columns")
            else:
                self.headers[table, column] = [header for header in headers if header.strip()]
                self.unmet[table, column] = place
        return replace(layer, values={key: value for key, value in layer.values.items() if key not in own})

    def of(self, shape: TableShape) -> Mapping[str, list[str]]:
        return {column: headers for (table, column), headers in self.headers.items() if table == shape.name}

    def refuse_unmet(self, problems: Problems) -> None:
        for (table, column), place in self.unmet.items():
            if headers := self.headers[table, column]:
                problems.add(place, f"no sheet of {table} has the header {' and '.join(map(as_toml, headers))}")

"""A variable that is read before it has a value stops the game, as in Python. numba would read a 0, or anything."""

from typing import Any

from numba.core import cgutils, ir

from simulate.engine.jit.compiler.moved_records import reads_of


class Assignments:
    """A flag for each variable of a function that is being lowered. The optimiser drops those that are never false."""

    def __init__(self, builder: Any) -> None:
        self.builder, self.flags = builder, dict[str, Any]()

    def flag(self, name: str) -> Any:
        if name not in self.flags:
            self.flags[name] = cgutils.alloca_once(self.builder, cgutils.bool_t)  # false on entry
        return self.flags[name]

    def unassigned_in(self, statement: Any) -> list[tuple[str, Any]]:
        """The variables that it reads, each with whether it has no value."""
        if isinstance(statement, ir.Del) or joins_versions(statement):
            return []
        own = (name for name in dict.fromkeys(reads_of(statement)) if as_written(name).isidentifier())
        return [(as_written(name), self.builder.not_(self.builder.load(self.flag(name)))) for name in own]

    def note(self, statement: Any) -> None:
        if isinstance(statement, ir.Assign) and as_written(statement.target.name).isidentifier():
            has_value = (
                cgutils.false_bit if getattr(statement.value, "op", "") in ("null", "undef") else cgutils.true_bit
            )
            if joins_versions(statement):
                has_value = self.builder.load(self.flag(statement.value.name))
            self.builder.store(has_value, self.flag(statement.target.name))


def as_written(name: str) -> str:
    """numba numbers the versions of a variable, as in total.2."""
    return name.partition(".")[0]


def joins_versions(statement: Any) -> bool:
    """Where branches meet."""
    is_copy = isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Var)
    return is_copy and as_written(statement.value.name) == as_written(statement.target.name)

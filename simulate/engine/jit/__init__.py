"""All that depends on numba's internals or its calling convention."""

"""Everything that touches numba's internals. Imported only when something has to be compiled."""

"""A balance simulator for tabletop games. docs/reference/python.md describes the names in `__init__.pyi`."""

import lazy_loader

__version__ = "0.2.0"
# Each name is imported on first use, so that `simulate --help` stays quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

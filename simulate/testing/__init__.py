"""Test your own cards: set a scene in the game's words, play, and look at the result. See docs/testing-cards.md."""

import lazy_loader

# Lazily, so that only the fixture needs pytest.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

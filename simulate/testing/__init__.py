"""Test your own cards: set a scene, play, and look at the result. See docs/how-to/test-your-cards.md."""

import lazy_loader

# Lazily, so that only the fixture needs pytest.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

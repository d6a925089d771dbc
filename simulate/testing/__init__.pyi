from .fixture import scene
from .mistakes import SceneError

__all__ = ["SceneError", "scene"]

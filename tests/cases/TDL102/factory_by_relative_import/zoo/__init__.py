from .factory import assemble

__all__ = ["assemble"]

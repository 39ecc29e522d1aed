from zoo.factory import assemble

__all__ = ["assemble"]

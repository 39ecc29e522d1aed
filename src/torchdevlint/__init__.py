"""A static analyzer for PyTorch device-placement bugs."""

__version__ = "0.2.0"

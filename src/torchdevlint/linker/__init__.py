"""What each import, name and base class is, for a whole project, and who uses what."""

from torchdevlint.linker import names
from torchdevlint.linker.modules import Location
from torchdevlint.linker.project import Project

__all__ = ["Location", "Project", "names"]

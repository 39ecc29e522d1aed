"""An edit that puts a tensor on another device, as proofs hand it to rules."""

from enum import Enum, auto
from typing import NamedTuple

from torchdevlint.domain.sites import Site


class Spot(Enum):
    FACTORY = auto()  # `device=` where it is made
    MOVE = auto()  # `.to()` in the place of `.cuda()`
    USE = auto()  # `.to()` on the operand
    BEFORE = auto()  # `x = x.to()` before the statement


class Placement(NamedTuple):
    site: Site
    device: str  # empty for a bare `.cuda()`
    spot: Spot
    variable: str = ""

    @property
    def plain_device(self) -> str:
        """For advice. The author knows whether `x` is a tensor, where a fix has to ask."""
        return self.device.removeprefix("getattr(").replace(', "device", None)', ".device")

    @property
    def move(self) -> str:
        return f".to({self.device})" if self.device else ".cuda()"

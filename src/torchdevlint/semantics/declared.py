"""What a project says of itself in its settings, and which no one file shows."""

from typing import NamedTuple

TARGETS = ("cuda", "mps", "xpu", "cpu")


class Declared(NamedTuple):
    targets: tuple[str, ...] = ()  # none: inferred from the code
    default_device: str = "cpu"
    moves: tuple[str, ...] = ()

    @property
    def is_for_cuda_alone(self) -> bool:
        return self.targets == ("cuda",)

    @property
    def other_targets(self) -> list[str]:
        return [target for target in self.targets if target != "cuda"]


NOTHING_DECLARED = Declared()

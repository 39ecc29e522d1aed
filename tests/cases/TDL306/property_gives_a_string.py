# gpus: 0, 1
import torch


class Engine:
    @property
    def device(self) -> str:
        return "cuda" if torch.cuda.is_available() else "cpu"


def check(engine):
    assert engine.device in ["cuda", "cpu"]


check(Engine())

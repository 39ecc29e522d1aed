# gpus: 0
import torch

from types import SimpleNamespace
torch.manual_seed(0)
cfg = SimpleNamespace(device="cuda", width=4)


def resolve():
    if not torch.cuda.is_available():
        cfg.device = "cpu"


def main():
    total = torch.zeros(cfg.width)
    resolve()
    for batch in torch.randn(2, 3, 4):
        x = batch.to(cfg.device)
        total += x.sum(0)
    print(round(total.sum().item(), 4))

main()

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def resume(path):
    model = nn.Linear(2, 2).to(device)
    checkpoint = torch.load(path)
    model.load_state_dict(checkpoint["model"])
    for sample in torch.arange(4, device=device).split(1):
        print(sample in checkpoint["seen"])


torch.save({"model": nn.Linear(2, 2).state_dict(), "seen": torch.tensor([1, 3], device=device)}, "run.pt")
resume("run.pt")

# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def count_seen(path, mask):
    checkpoint = torch.load(path)
    model = nn.Linear(2, 2).to(device)
    model.load_state_dict(checkpoint["model"])
    return len(checkpoint["seen"][mask])


torch.save({"model": nn.Linear(2, 2).state_dict(), "seen": torch.arange(4, device=device)}, "run.pt")
print(count_seen("run.pt", torch.arange(4, device=device) > 1))

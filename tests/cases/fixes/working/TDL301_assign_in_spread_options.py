# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def restore(path, **options):
    model = nn.Linear(2, 1)
    model.load_state_dict(torch.load(path), **options)
    return model


def export(path):
    torch.save(nn.Linear(2, 1).to(device).state_dict(), path)


export("model.pt")
print(restore("model.pt", assign=True)(torch.ones(1, 2, device=device)).tolist())

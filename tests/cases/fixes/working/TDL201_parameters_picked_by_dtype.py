# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def prepare(model, target):
    optimizer = torch.optim.SGD([p for p in model.parameters() if p.dtype == torch.float32], lr=0.1)
    model.to(target)
    return optimizer


for target in (device, torch.float64):
    print(len(prepare(nn.Linear(2, 1), target).param_groups[0]["params"]))

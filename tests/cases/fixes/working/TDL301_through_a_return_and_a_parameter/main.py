# gpus: 0, 1
import torch
from torch import nn

from saving import resume

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 1).to(device)
vars(torch)["save"]({"model": model.state_dict()}, "last.pt")
resume(model, "last.pt")
print(model(torch.ones(2, device=device)).tolist())

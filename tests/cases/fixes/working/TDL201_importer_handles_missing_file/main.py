# gpus: 0, 1
import torch
from torch import nn

from resuming import prepare

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(2, 1)
try:
    prepare(model, device, "missing.pt")
except FileNotFoundError:
    print("nothing to resume, exporting the initial weights")
    print(model.weight.detach().numpy())

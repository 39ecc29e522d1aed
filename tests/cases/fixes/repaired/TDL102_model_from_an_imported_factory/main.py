# gpus: 1
import torch

from factory import build

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = build()
print(model(torch.ones(2, 4).to(device)).shape)

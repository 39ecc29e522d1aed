# gpus: 0
import torch

from lib import Net

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

result = Net()(torch.ones(3, device=DEVICE))
print(result["out"].tolist(), result["positions"].numpy())

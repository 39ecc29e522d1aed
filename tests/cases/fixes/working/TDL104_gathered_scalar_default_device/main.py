# gpus: 0, 1
import torch
from lib import Basis

device = "cuda" if torch.cuda.is_available() else "cpu"
with torch.device(device):
    model = Basis()
print(model(torch.ones(4), torch.tensor(1)).device)

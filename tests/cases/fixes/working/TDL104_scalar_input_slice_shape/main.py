# gpus: 0, 1
import torch
from lib import Basis

device = "cuda" if torch.cuda.is_available() else "cpu"
with torch.device(device):
    model = Basis()
print(model(torch.tensor(0.5)).device)

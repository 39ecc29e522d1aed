# gpus: 0
import torch
from lib import Floor

device = "cuda" if torch.cuda.is_available() else "cpu"
with torch.device(device):
    model = Floor()
print(model(torch.tensor(0.5), torch.ones(3, device=device)).device)

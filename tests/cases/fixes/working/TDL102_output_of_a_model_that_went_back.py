# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Sequential(nn.Embedding(4, 2)).to(device)
for layer in model.children():
    layer.cpu()
scores = model(torch.tensor([0, 1]))
print(nn.functional.cross_entropy(scores, torch.tensor([0, 1])).item())

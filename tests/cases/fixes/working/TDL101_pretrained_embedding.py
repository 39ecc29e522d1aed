# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

embed = nn.Embedding(5, 3).to(device)
embed.weight = nn.Parameter(torch.arange(15.0).view(5, 3))
ids = torch.tensor([1, 2])
ids.to(device)
print(embed(ids).tolist())

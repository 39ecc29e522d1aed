# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

conv = nn.Conv1d(1, 1, 3, bias=False).to(device)
conv.weight = nn.Parameter(torch.tensor([[[1.0, 0.0, -1.0]]]))
signal = torch.arange(6.0).view(1, 1, 6)
print(conv(signal).tolist())

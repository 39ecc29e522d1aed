# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.AdaptiveAvgPool1d(4), nn.Linear(4, 2))
classifier = model.pop(1)
x = torch.ones(2, 8, device=device)
print(classifier(model(x).cpu()).tolist())

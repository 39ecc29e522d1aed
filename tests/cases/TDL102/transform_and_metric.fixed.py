# not run: needs torchmetrics and torchvision
import torch
import torchmetrics
from torch import nn
from torchvision import transforms

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Conv2d(3, 3, 1).to(device)
model(transforms.Compose([transforms.Resize(64)])(torch.ones(3, 8, 8)).to(device))  # expect: TDL102

accuracy = torchmetrics.Accuracy(task="binary").to(device)
accuracy(torch.ones(4, device=device), torch.ones(4, device=device))  # expect: TDL102

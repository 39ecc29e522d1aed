# not run: needs torchvision
import torch
import torchvision
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = torchvision.models.efficientnet_b0().to(device)
model.classifier = nn.Sequential(nn.Dropout(0.2), nn.Linear(1280, 2).to(device))
model(torch.ones(2, 3, 32, 32, device=device))

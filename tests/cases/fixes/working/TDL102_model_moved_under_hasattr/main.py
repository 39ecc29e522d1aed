"""Tempts a move of a model that a helper moves later, after a summary on the host."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from models import Net
from utils import summary, move
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
summary(model)
move(model, device)
print(model(torch.ones(1, 4).to(device)).sum().item())

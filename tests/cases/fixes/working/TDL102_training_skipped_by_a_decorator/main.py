"""Tempts a move of a model for a function that its decorator skips."""
# gpus: 0, 1, 2
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from models import Net
from utils import evaluate, train
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
train(model, loader, device)
evaluate(model)

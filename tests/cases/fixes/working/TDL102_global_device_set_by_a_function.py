"""Tempts `device=device`, though a function sets the global anew after the model was moved."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
def use(name):
    global device
    device = name
def predict():
    x = torch.ones(3, 4)
    print(model(x).tolist())
predict()
use("cuda:1")
predict()

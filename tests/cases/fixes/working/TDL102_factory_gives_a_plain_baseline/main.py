"""Tempts `build(name).to(device)`, though the factory may give a plain callable."""

# gpus: 0, 1, 2
import torch
from zoo import build

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main(name):
    model = build(name)
    x = torch.ones(2, 3).to(device)
    print(model(x).tolist())
main("persistence")

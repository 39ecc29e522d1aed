# gpus: 2
import torch
from torch import nn
import argparse

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

parser = argparse.ArgumentParser()
parser.add_argument("--train", action="store_true")
args = parser.parse_args()
model = nn.DataParallel(nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2)))
if args.train:
    loss = model(torch.randn(8, 4).to(device)).sum()
    loss.backward()
weights = {k: v.numpy() for k, v in model.state_dict().items()}
for key, value in weights.items():
    print(key, value.shape, round(float(value.sum()), 3))

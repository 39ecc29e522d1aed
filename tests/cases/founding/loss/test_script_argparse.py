import argparse
import torch.nn as nn
from project import build_model, test_loader

parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cpu")
args = parser.parse_args()
net = build_model().to(args.device).eval()
criterion = nn.CrossEntropyLoss()
test_loss = 0
for data, target in test_loader:
    batch_loss = criterion(net(data.to(args.device)), target.to(args.device))
    test_loss += batch_loss  # bug
print(test_loss / len(test_loader))

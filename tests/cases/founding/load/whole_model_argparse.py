import argparse
import torch
parser = argparse.ArgumentParser()
parser.add_argument("--checkpoint", default="model.pt")
parser.add_argument("--device", default="cpu")
args = parser.parse_args()
with open(args.checkpoint, "rb") as f:
    lm = torch.load(f, weights_only=False).to(args.device)  # bug
lm.eval()
print(lm)

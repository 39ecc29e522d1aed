import argparse
import torch
parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cuda:0")
args = parser.parse_args()
class_weights = torch.tensor([0.2, 0.8])
class_weights.to(args.device)  # bug
logits = torch.randn(4, 2, device=args.device)
y = torch.ones(4, dtype=torch.long, device=args.device)
print(torch.nn.functional.cross_entropy(logits, y, weight=class_weights))

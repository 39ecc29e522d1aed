"""Tempts a copy in the place of a total that a dictionary already holds."""
# gpus: 1
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.zeros(2).add(1).to(device)
total = torch.zeros(2)
stats = {"total": total}
total.to(device)
for t in range(3):
    total += x
assert stats["total"].tolist() == [3, 3]

# gpus: 0
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

weights = torch.zeros(3, device=DEVICE)
flat = weights.view(-1)
snapshot = weights.numpy()
flat += 1
assert snapshot.sum() == 3
print(snapshot)

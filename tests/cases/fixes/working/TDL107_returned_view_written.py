# gpus: 0
import torch


def as_array(device):
    counts = torch.zeros(3, device=device)
    return counts, counts.numpy()


device = "cuda" if torch.cuda.is_available() else "cpu"
counts, view = as_array(device)
view[0] = 5
assert counts.tolist() == [5, 0, 0]

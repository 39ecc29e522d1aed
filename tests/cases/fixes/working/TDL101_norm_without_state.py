# gpus: 0, 1
import torch
from torch import nn


def run(affine):
    device = "cuda" if torch.cuda.is_available() else "cpu"
    norm = nn.LayerNorm(3, elementwise_affine=affine).to(device)
    x = torch.ones(4, 3)
    x.to(device)
    out = norm(x)
    return out


if __name__ == "__main__":
    print([out.numpy().shape for out in map(run, [False])])

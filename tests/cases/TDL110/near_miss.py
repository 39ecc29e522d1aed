import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Widen(nn.Module):
    def forward(self, x):
        wide = torch.zeros(x.size(0), 8)
        wide[:, :4] = x
        wide  # reveal: Tensor(cpu)
        return wide.to(x.device)

    def masks(self, x):
        masks = torch.zeros(x.shape)
        masks[0] = x[0] > 0
        return masks

    def forward_masked(self, x):
        return x * self.masks(x).to(x.device)


def pairs(count):
    if count == 0:
        return torch.zeros(1, 0)
    smaller = pairs(count - 1)
    larger = torch.zeros(smaller.size(0), count)
    larger[:, :-1] = smaller[:, :]
    return larger


x = torch.ones(2, 4, device=device)
print(Widen()(x), Widen().forward_masked(x), pairs(2))

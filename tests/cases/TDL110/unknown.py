import torch
from elsewhere import describe


class Widen(torch.nn.Module):
    def forward(self, x, **placement):
        wide, notes = torch.zeros(x.size(0), 8, **placement), torch.zeros(8)
        wide[:, :4] = x
        notes[:4] = describe()
        wide  # reveal: Tensor(unknown: spread arguments may hold a device)
        return wide, notes

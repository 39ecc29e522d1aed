import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Stepper(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(4, 4, bias=False)

    def step(self, x):
        cell = nn.GRUCell(4, 4, bias=False)
        cell.weight_ih.data, cell.weight_hh.data = self.rnn.weight_ih_l0.data, self.rnn.weight_hh_l0.data
        return cell(x)


print(Stepper().to(device).step(torch.ones(2, 4, device=device)))

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(4, 4)

    def forward(self, x):
        hidden = torch.zeros(1, x.size(1), 4, device=x.device)
        cell = torch.zeros(1, x.size(1), 4, device=x.device)
        return self.rnn(x, (hidden, cell))  # expect: TDL103  # fails: device


print(Recurrent().to(device)(torch.ones(3, 2, 4, device=device)))

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Linear):
    def forward(self, x):
        return super().forward(x).relu()  # fails: device


model = Head(4, 2).to(device)
x = torch.randn(8, 4, device=device)
print("rows", model(x), model(x[:1]), model(x[1:]), model(x[::2]))
print("scaled", model(x * 2), model(x / 2), model(-x), model(x.abs()))
print("shifted", model(x + 1), model(x - 1), model(x.flip(0)), model(x.flip(1)))
print("squashed", model(x.tanh()), model(x.sigmoid()), model(x.relu()), model(x.sign()))
print("constant", model(torch.zeros_like(x)), model(torch.ones_like(x)), model(x.new_full((8, 4), 2.0)))
print("noise", model(torch.randn(8, 4, device=device)))  # expect: TDL102

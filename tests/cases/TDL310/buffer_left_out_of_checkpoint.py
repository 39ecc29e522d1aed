import torch
from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.project = nn.Linear(4, 4)
        self.register_buffer("steps", torch.arange(4), persistent=False)


with torch.device("meta"):
    model = Encoder()
model.load_state_dict(Encoder().state_dict(), assign=True)
model.cuda()  # expect: TDL310 (warning)  # fails: NotImplementedError

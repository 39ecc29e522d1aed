# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Linear):
    def __init__(self):
        super().__init__(2, 1)
        self.register_buffer("rate", torch.tensor(0.1))


head = Head()
model = nn.Sequential(head)
optimizer = torch.optim.SGD(model.parameters(), lr=head.rate)
model.to(device)
print(optimizer.param_groups[0]["lr"].numpy())

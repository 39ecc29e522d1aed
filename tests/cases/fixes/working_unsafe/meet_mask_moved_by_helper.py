# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.weights = torch.ones(3)

    def forward(self, scale):
        scale = torch.sigmoid(scale)
        return self.weights * scale


def move_tensors(module, target):
    for name, value in list(vars(module).items()):
        if torch.is_tensor(value):
            setattr(module, name, value.to(target))


head = Head()
move_tensors(head, device)
print((head(torch.tensor(0.5)) + torch.ones(3, device=device)).tolist())

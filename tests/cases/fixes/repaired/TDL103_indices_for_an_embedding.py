import torch
from torch import nn

torch.manual_seed(0)


class Items(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Embedding(5, 2)

    def forward(self, ids):
        return self.table(torch.LongTensor(ids))


print(Items().cuda()([1, 2]).sum().item())

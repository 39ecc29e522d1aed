import torch
from torch import nn
from torch.utils.data import DataLoader


def collate(rows):
    return torch.tensor(rows).cuda()


model = nn.Linear(2, 2).cuda()
loader = DataLoader([[1.0, 2.0]], num_workers=1, collate_fn=collate)  # expect: TDL407
for batch in loader:  # fails: device
    print(model(batch))

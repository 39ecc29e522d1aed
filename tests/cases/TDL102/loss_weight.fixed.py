import torch
from torch import nn

criterion = nn.CrossEntropyLoss(weight=torch.ones(2)).to("cuda")
scores = torch.ones(4, 2, device="cuda")
labels = torch.zeros(4, dtype=torch.long, device="cuda")
print(criterion(scores, labels))  # expect: TDL102  # fails: device

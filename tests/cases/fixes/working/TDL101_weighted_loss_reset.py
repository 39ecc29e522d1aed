# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

criterion = nn.CrossEntropyLoss(weight=torch.ones(2)).to(device)
criterion.weight = torch.tensor([1.0, 3.0])
logits = torch.ones(3, 2)
logits.to(device)
print(float(criterion(logits, torch.tensor([0, 1, 1]))))

# gpus: 0, 1
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)
model.to(device)
criterion = nn.CrossEntropyLoss(weight=torch.ones(2))
criterion.to(device)
batch = torch.ones(8, 4)
batch = batch.to(device)
model  # reveal: Module(chosen)
batch  # reveal: Tensor(chosen)
print(criterion(model(batch), torch.zeros(8, dtype=torch.long).to(device)))

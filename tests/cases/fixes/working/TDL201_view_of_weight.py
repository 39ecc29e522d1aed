# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Embedding(4, 2)
weights = dict(model.named_parameters())
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
first_row = weights["weight"][0]
model.to(device)
model(torch.tensor([0], device=device)).sum().backward()
optimizer.step()
print(first_row.tolist())

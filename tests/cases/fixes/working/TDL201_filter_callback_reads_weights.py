# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def is_alive(parameter):
    return bool(parameter.detach().numpy().any())


model = nn.Linear(2, 1)
nn.init.zeros_(model.bias)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
sparse_optimizer = torch.optim.SGD(filter(is_alive, model.parameters()), lr=0.01)
model.to(device)
print(len(sparse_optimizer.param_groups[0]["params"]))

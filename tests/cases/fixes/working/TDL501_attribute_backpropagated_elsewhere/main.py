# gpus: 0
import torch
from torch import nn

from judge import Judge

torch.manual_seed(0)
model = nn.Linear(2, 1)
judge = Judge(model)
judge.score([(torch.ones(1, 2), torch.ones(1, 1))] * 2)
sum(judge.history).backward()
print(model.bias.grad.tolist())

# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
use_gpu = torch.cuda.is_available
model = nn.Linear(2, 1)
inputs = torch.ones(1, 2)
if torch.cuda.is_available:
    model.cuda()
if use_gpu:
    inputs = inputs.cuda()
print(model(inputs).tolist())

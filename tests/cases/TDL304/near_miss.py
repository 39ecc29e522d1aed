# gpus: 0, 1
import torch
from torch import nn

use_gpu = torch.cuda.is_available()
model = nn.Linear(4, 2)
batch = torch.ones(8, 4)
if use_gpu:
    model.cuda()
if use_gpu:
    batch = batch.cuda()
model  # reveal: Module(cuda or unknown: nothing can clash where no GPU is in use)
batch  # reveal: Tensor(cuda or unknown: nothing can clash where no GPU is in use)
print(model(batch))
torch.cuda.manual_seed_all(0)
torch.cuda.empty_cache()

import torch
from torch import nn

gpu_ids = []
for text in "0".split(","):
    if int(text) >= 0:
        gpu_ids.append(int(text))
model = nn.Linear(4, 4)
if len(gpu_ids) > 0:
    model.cuda(gpu_ids[0])
print(model(torch.ones(4).to("cuda" if torch.cuda.is_available() else "cpu")))

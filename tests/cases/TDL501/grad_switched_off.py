import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
torch.set_grad_enabled(False)
outputs = []
for batch in torch.ones(3, 2, 4, device=device):
    outputs.append(model(batch))
assert outputs[0].grad_fn is None

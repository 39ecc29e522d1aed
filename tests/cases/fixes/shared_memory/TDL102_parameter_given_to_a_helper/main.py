import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from optim_utils import make_optimizer

G = nn.Linear(4, 2).to(device)
code = nn.Parameter(torch.zeros(1, 4))
opt = make_optimizer([code])
for i in range(3):
    opt.zero_grad()
    loss = G(code).pow(2).sum() + 0.1 * code.pow(2).sum()
    loss.backward()
    opt.step()
    print(round(loss.item(), 4))

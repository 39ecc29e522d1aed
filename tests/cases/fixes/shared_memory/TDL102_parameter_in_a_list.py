import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Linear(4, 2).to(device)
x = torch.ones(3, 4, device=device)
prompt = nn.Parameter(torch.zeros(1, 4))
params = list(net.parameters()) + [prompt]
opt = torch.optim.SGD(params, lr=0.1)
for i in range(3):
    opt.zero_grad()
    loss = net(x + prompt).pow(2).mean() + 0.01 * prompt.norm()
    loss.backward()
    opt.step()
    print(round(loss.item(), 4))

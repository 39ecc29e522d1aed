import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Linear(4, 2).to(device)


def calibrate():
    x = torch.ones(3, 4, device=device)
    temperature = nn.Parameter(torch.ones(1))
    groups = [{"params": net.parameters()}, {"params": [temperature], "lr": 0.5}]
    opt = torch.optim.SGD(groups, lr=0.1)
    for i in range(3):
        opt.zero_grad()
        loss = (net(x) / temperature).pow(2).mean()
        loss.backward()
        opt.step()
        print(loss.item(), temperature.item())


calibrate()

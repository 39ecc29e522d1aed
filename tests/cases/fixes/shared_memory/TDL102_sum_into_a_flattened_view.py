import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = nn.Linear(4, 4).to(device)


def main():
    heat = torch.zeros(2, 2)
    flat = heat.flatten()
    flat += net(torch.ones(4, device=device)).detach()
    print(heat.numpy().sum())


main()

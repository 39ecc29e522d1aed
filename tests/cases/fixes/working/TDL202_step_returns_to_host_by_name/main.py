# gpus: 0, 1
import torch
from torch import nn

from offloading import to_host

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    encoder = nn.Linear(2, 1)
    model = nn.Sequential(encoder)
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)
    model(torch.ones(1, 2, device=device)).sum().backward()
    to_host(encoder)
    optimizer.step()
    print(encoder.weight.tolist())


main()

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Sequential(nn.Linear(2, 2), nn.Linear(2, 1))
    body_optimizer = torch.optim.Adagrad(model[0].parameters(), lr=0.1)
    optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
    model.to(device)
    for _ in range(3):
        optimizer.zero_grad()
        model(torch.ones(1, 2, device=device)).sum().backward()
        optimizer.step()
        body_optimizer.step()
    print(model.state_dict()["0.weight"].tolist())


main()

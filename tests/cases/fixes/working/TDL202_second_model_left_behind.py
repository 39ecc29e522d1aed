# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Linear(2, 2)
    head = nn.Linear(2, 1)
    optimizer = torch.optim.Adagrad([{"params": model.parameters()}, {"params": head.parameters()}], lr=0.1)
    model.to(device)
    print("device chosen:", device.type in ("cpu", "cuda"))
    head.to(device)
    for _ in range(3):
        optimizer.zero_grad()
        head(model(torch.ones(1, 2, device=device))).sum().backward()
        optimizer.step()
    print(model.state_dict()["weight"].tolist())


main()

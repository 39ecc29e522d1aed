# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Linear(2, 1)
    warmup = torch.optim.Adam(model.parameters())
    model(torch.ones(1, 2)).sum().backward()
    warmup.step()
    torch.save(warmup.state_dict(), "warmup.pt")
    finetune()


def finetune():
    model = nn.Linear(2, 1)
    previous = torch.optim.Adam(model.parameters())
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    previous.load_state_dict(torch.load("warmup.pt", map_location="cpu"))
    model.to(device)
    for _ in range(3):
        optimizer.zero_grad()
        model(torch.ones(1, 2, device=device)).sum().backward()
        optimizer.step()
    print(previous.state_dict()["state"][0]["exp_avg_sq"].numpy())


main()

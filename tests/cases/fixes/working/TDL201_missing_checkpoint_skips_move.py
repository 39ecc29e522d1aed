# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Linear(2, 2)
    x = torch.ones(1, 2)
    try:
        optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
        checkpoint = torch.load("last.pt", map_location="cpu")
        model.to(device)
        x = x.to(device)
        model.load_state_dict(checkpoint)
    except FileNotFoundError:
        print("no checkpoint, smoke test only")
    model(x).sum().backward()
    optimizer.step()
    print(model.weight.tolist())


main()

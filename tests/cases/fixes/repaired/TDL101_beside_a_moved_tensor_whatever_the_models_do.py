# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def export(model):
    torch.save(model.cpu().state_dict(), "model.pt")


def main():
    first, second = torch.ones(2, 3).to(device), torch.zeros(2, 3)
    second.to(device)
    print(torch.cat([first, second]).shape)
    export(nn.Linear(2, 2))


main()

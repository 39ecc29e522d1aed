# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def score(network):
    network.eval()
    return network(torch.ones(4, 3).to(device))


def main(name):
    model = getattr(nn, name)(3, 2)
    print(score(model).shape)


main("linear".title())

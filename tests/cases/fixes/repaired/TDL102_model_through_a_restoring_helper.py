# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def restore(network, weights):
    network.load_state_dict(weights, strict=False)
    return network


def build():
    model = nn.Linear(3, 2)
    model = restore(model, {})
    return model


def main():
    chosen = torch.device(device)
    model = build()
    print(model(torch.ones(4, 3).to(chosen)).shape)


main()

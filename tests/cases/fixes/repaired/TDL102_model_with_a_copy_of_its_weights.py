import copy

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def main():
    model = nn.Linear(4, 2)
    best = copy.deepcopy(model.state_dict())
    print(model(torch.ones(3, 4).to(device)).shape, len(best))


main()

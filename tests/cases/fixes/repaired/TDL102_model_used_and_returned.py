import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def warm_up():
    model = nn.Linear(4, 2)
    print(model(torch.ones(3, 4).to(device)).shape)
    return model


warm_up()

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
critic = nn.Linear(4, 1).to(device)


def reward(size):
    return critic(torch.ones(size, 4))


def explore():
    critic.to(torch.device("cpu"))
    print(max([1], key=reward))
    critic.to(device)


explore()

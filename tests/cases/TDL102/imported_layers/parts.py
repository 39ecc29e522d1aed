from torch import nn

head = nn.Sequential(nn.Linear(3, 1))


def around(head):
    return nn.Sequential(nn.ReLU(), head)

from torch import nn


def tiny():
    return nn.Linear(4, 2)


def small():
    return nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 2))


def wide():
    return nn.Sequential(nn.Linear(4, 16), nn.Linear(16, 2))


def deep():
    return nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 4), nn.Linear(4, 2))


MODELS = {"tiny": tiny, "small": small, "wide": wide, "deep": deep}

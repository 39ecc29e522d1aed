import torch
from method import METHODS


def send(model):
    return model.cuda()


method = METHODS["plain"]()
method.model = send(method.model)
print(method.evaluate(torch.ones(2, 4)).shape)

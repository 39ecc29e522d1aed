import torch
from attack import perturb


def train(model, x):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    model(perturb(model, x, torch.device("cuda"))).sum().backward()
    optimizer.step()


train(torch.nn.Linear(4, 4).cuda(), torch.ones(4).cuda())

import torch
from torch import nn


def meta_step(model, tasks, order):
    losses = []
    for task in tasks:
        loss = model(task).pow(2).mean()
        loss.backward(retain_graph=True)
        losses.append(loss)
        torch.autograd.grad(loss, model.parameters(), create_graph=order == 2)
    if order == 2:
        torch.stack(losses).mean().backward()


meta_step(nn.Linear(4, 2), torch.ones(3, 8, 4), order=1)

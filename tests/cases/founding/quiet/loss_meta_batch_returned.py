import torch

def meta_loss(learner, tasks, criterion):
    losses = []
    for x, y in tasks:
        losses.append(criterion(learner(x), y))
    return torch.stack(losses).mean()

def meta_step(learner, tasks, criterion, optimizer):
    optimizer.zero_grad()
    meta_loss(learner, tasks, criterion).backward()
    optimizer.step()

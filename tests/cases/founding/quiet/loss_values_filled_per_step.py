import torch


def fit_critic(critic, states, targets, optimizer):
    values = torch.zeros_like(targets)
    for t in range(len(states)):
        value = critic(states[t])
        values[t] = value.view(-1)
        optimizer.zero_grad()
        (value - targets[t]).pow(2).sum().backward()
        optimizer.step()
    return values.detach()

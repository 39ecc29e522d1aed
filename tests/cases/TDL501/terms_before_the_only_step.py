import torch
from torch import nn


def learn(net, optimizer, tasks, one_at_a_time):
    optimizer.zero_grad()
    terms, weighted = [None] * len(tasks), [None] * len(tasks)
    for index in range(len(tasks)):
        terms[index] = nn.functional.mse_loss(net(tasks[index]), tasks[index])
        if one_at_a_time:
            terms[index].backward()
        weighted[index] = terms[index]
    optimizer.step()
    return sum(each.item() for each in weighted)


net = nn.Linear(4, 4)
print(learn(net, torch.optim.SGD(net.parameters(), lr=0.1), list(torch.ones(3, 4)), True))

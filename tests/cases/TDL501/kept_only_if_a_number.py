from collections import defaultdict

import torch


def train(model: torch.nn.Module, criterion, optimizer, loader):
    totals, numbers, others = defaultdict(float), [], []
    for step, (inputs, labels) in enumerate(loader):
        loss = criterion(model(inputs), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if type(loss) == float or type(loss) == int:
            totals[step] += loss
        else:
            totals[step] += loss.item()
        if isinstance(loss, (int, float)):
            numbers.append(loss)
        else:
            others.append(loss)  # expect: TDL501
    print(totals, len(numbers), len(others))

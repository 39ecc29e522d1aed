import torch


def train(model, criterion, loader, optimizer):
    history = []
    for x, y in loader:
        optimizer.zero_grad()
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.step()
        history.append(loss)
    print(torch.tensor([each.item() for each in history]).mean().item())

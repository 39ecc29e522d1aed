import torch.nn.functional as F


def train(model, loader, optimizer, history):
    for x, y in loader:
        loss = F.mse_loss(model(x), y)
        history.append(loss)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

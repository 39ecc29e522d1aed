import torch.nn.functional as F

def train(model, optimizer, data, device):
    model.to(device)  # bug
    for x, y in data:
        optimizer.zero_grad()
        F.mse_loss(model(x.to(device)), y.to(device)).backward()
        optimizer.step()

import torch

def fit(model, loader, criterion, device):
    opt = torch.optim.Adagrad(model.parameters(), lr=0.05)
    model = model.to(device)  # bug
    for x, y in loader:
        opt.zero_grad()
        criterion(model(x.to(device)), y.to(device)).backward()
        opt.step()

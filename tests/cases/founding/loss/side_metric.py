import torch
import torch.nn.functional as F

def train_regressor(model, loader, optimizer):
    errors = []
    for x, y in loader:
        pred = model(x)
        optimizer.zero_grad()
        F.mse_loss(pred, y).backward()
        optimizer.step()
        mae = torch.abs(pred - y).mean()
        errors.append(mae)  # bug
    print("MAE", sum(errors) / len(errors))

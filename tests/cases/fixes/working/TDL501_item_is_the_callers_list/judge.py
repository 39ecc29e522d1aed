import torch.nn.functional as F


def score(model, loader, outer):
    model.eval()
    history = {}
    history["val"] = outer
    for x, y in loader:
        loss = F.mse_loss(model(x), y)
        history["val"].append(loss)

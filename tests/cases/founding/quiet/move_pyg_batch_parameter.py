import torch

@torch.no_grad()
def predict(model, loader, device):
    out = []
    for batch in loader:
        batch.to(device)
        out.append(model(batch.x, batch.edge_index).cpu())
    return torch.cat(out)

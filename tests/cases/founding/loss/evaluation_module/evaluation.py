import torch

def test(model, batches, device):
    model.eval()
    batch_losses = []
    for x, y in batches:
        loss = torch.nn.functional.mse_loss(model(x.to(device)), y.to(device))
        batch_losses.append(loss)  # bug
    return torch.stack(batch_losses).mean().item()

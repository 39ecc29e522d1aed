import torch
import torch.nn.functional as F


def evaluate(model, batches):
    torch.set_grad_enabled(False)
    total = 0
    for x in batches:
        total += F.mse_loss(model(x), x[:, :3])
    torch.set_grad_enabled(True)
    print(total.item())
    assert total.grad_fn is None

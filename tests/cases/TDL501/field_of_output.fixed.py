# not run: it needs a model from another library
import torch


def train(model, loader, optimizer):
    total = 0
    for batch in loader:
        output = model(**batch)
        output.loss.backward()
        optimizer.step()
        total += output.loss.detach()  # expect: TDL501
    return torch.as_tensor(total)

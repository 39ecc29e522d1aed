# not run: needs accelerate
from accelerate import Accelerator


def train(model, loader, optimizer):
    accelerator = Accelerator()
    total = 0
    for batch in loader:
        loss = model(**batch).loss
        total += loss.detach()
        accelerator.backward(loss=loss)
        optimizer.step()
    return total

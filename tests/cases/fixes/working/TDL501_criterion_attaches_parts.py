# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Criterion(nn.Module):
    def forward(self, output):
        fit, size = output.pow(2).mean(), output.abs().mean()
        loss = fit + size
        loss.parts = {"fit": fit.item(), "size": size.item()}
        return loss


def train(batches):
    model, criterion = nn.Linear(2, 1), Criterion()
    history = []
    for batch in batches:
        loss = criterion(model(batch))
        loss.backward()
        history.append(loss)
        print(loss.item())
    print([each.parts for each in history])


train(torch.randn(20, 1, 2))

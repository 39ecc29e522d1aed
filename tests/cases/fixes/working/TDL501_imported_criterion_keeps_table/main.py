# gpus: 0, 1
import torch
from torch import nn

from losses import SAMPLES, tracked_loss

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def train(batches):
    model = nn.Linear(2, 1)
    history = []
    for batch in batches:
        loss = tracked_loss(model(batch), batch)
        loss.backward()
        history.append(loss)
        print(loss.item())
    print(SAMPLES[max(history)].tolist())


train(torch.randn(20, 1, 2))

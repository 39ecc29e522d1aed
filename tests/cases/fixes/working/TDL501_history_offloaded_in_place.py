# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def train(batches):
    model = nn.Linear(2, 1).to(device)
    history = []
    for batch in batches:
        loss = model(batch.to(device)).pow(2).mean()
        loss.backward()
        history.append(loss)
        history[-1].data = history[-1].data.cpu()
        print(loss.detach().numpy())


train(torch.randn(20, 1, 2))

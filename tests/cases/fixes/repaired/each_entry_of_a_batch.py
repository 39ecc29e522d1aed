# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def step(model, batch, device):
    model.to(device)
    for name, part in batch.items():
        part.to(device)
    return model(batch["rows"]).sum()


print(step(nn.Linear(3, 1), {"rows": torch.ones(2, 3)}, device).shape)

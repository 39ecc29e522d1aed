import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)


def collate(samples):
    return torch.stack([sample[0] for sample in samples]).to(device)


for rows in DataLoader(TensorDataset(torch.ones(8, 4)), 4, False, None, None, 0, collate):
    print(model(rows))

samples = TensorDataset(torch.ones(8, 4))
samples.tensors = tuple(tensor.to(device) for tensor in samples.tensors)
for (rows,) in DataLoader(samples, 4):
    print(model(rows))

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def pack(samples):
    return {"rows": torch.stack([sample[0] for sample in samples])}


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
for batch in DataLoader(TensorDataset(torch.randn(8, 4)), batch_size=2, collate_fn=pack):
    print(model(batch["rows"].to(device)))  # expect: TDL102 (warning)  # fails: device

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, default_collate

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 1).to(device)

for batch in DataLoader([{"rows": torch.ones(3), "scale": 2.0}] * 4, batch_size=2):
    print(model(batch["rows"].to(device)) * batch["scale"][0])

for rows, weight in DataLoader(TensorDataset(torch.ones(4, 3).to(device), torch.rand(4)), batch_size=None):
    print(model(rows) * weight)

loader = DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4, 1).to(device)), batch_size=2)
loader.collate_fn = lambda samples: [part.to(device) for part in default_collate(samples)]
for rows, wanted in loader:
    print(model(rows) - wanted)

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class D(torch.utils.data.Dataset):
    def __len__(self):
        return 4

    def __getitem__(self, i):
        return {"x": torch.ones(4), "id": torch.tensor(i)}


m = Net().to(device)
for b in DataLoader(D(), batch_size=2):
    b = {k: v if k in ["id"] else v.to(device) for k, v in b.items()}
    m(b["x"])
    b["id"].numpy()

# gpus: 0, 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Linear(4, 3)
        self.head = nn.Linear(3, 2)
    def forward(self, x):
        return self.head(self.encoder(x))
model = Net().to(device)
for name, part in model.named_children():
    torch.save(part.cpu().state_dict(), name + ".pt")
loader = DataLoader(TensorDataset(torch.randn(12, 4), torch.randint(0, 2, (12,))), batch_size=4)
for x, y in loader:
    print(model(x).tolist())

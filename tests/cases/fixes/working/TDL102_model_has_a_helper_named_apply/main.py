"""Tempts `.to()` on a model whose own `_apply` hides that of torch."""
# gpus: 0
import torch
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
from models import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.arange(8) % 2), batch_size=4)
for x, y in loader:
    print(model(x.to(device)).sum().item())

"""Tempts `views.to(device)` at the call, though the batch is a list that `forward` concatenates."""

# gpus: 0
import torch

torch.manual_seed(0)
from net import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net().to(device)
for views in torch.utils.data.DataLoader([[torch.ones(4), torch.ones(4)]] * 2, batch_size=2):
    print(model(views).tolist())

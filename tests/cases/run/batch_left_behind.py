from torch.utils.data import DataLoader, TensorDataset
import torch
from torch import nn

positions = nn.Embedding(4, 4).cuda()
model = nn.Linear(4, 4).cuda()
for x, y in DataLoader(TensorDataset(torch.ones(8, 4), torch.ones(8, 4)), batch_size=4):  # born: TDL102
    shift = positions(torch.arange(4, device=x.device))  # run: TDL102
    output = model(x) + shift
    nn.functional.mse_loss(output, y)  # run: TDL102

# not run: a loader's iterator had this method before torch 1.13
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(4, 2).to(device)
batches = iter(torch.utils.data.DataLoader(torch.utils.data.TensorDataset(torch.ones(8, 4))))
data = batches.next()
print(model(data[0]))  # expect: TDL102

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 1).to(device)
loader = DataLoader(TensorDataset(torch.ones(4, 3), torch.ones(4)), batch_size=2)
images, labels = loader.__iter__().__next__()
print(model(images.to(device)))  # expect: TDL102  # fails: device

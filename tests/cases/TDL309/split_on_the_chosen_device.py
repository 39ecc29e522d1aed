import torch
from torch.utils.data import TensorDataset, random_split

torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
print(random_split(TensorDataset(torch.ones(8, 4)), [6, 2]))  # expect: TDL309  # fails: device

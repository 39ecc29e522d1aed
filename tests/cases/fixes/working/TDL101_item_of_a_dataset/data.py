import torch

class Rows(torch.utils.data.Dataset):
    def __getitem__(self, i):
        return torch.ones(4) * i

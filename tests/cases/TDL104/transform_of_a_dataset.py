import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset


class Normalize(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean = torch.tensor([0.5, 0.5, 0.5]).view(3, 1, 1)

    def forward(self, image):
        return image - self.mean


class Images(Dataset):
    def __init__(self):
        self.transform = Normalize()

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return self.transform(torch.ones(3, 2, 2))


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
for images in DataLoader(Images()):
    print(images.to(device).sum().item())

import torch
from torch.utils.data import DataLoader

WINDOWS = {}


def windowed(wave):
    if str(wave.device) not in WINDOWS:
        WINDOWS[str(wave.device)] = torch.ones(4).to(wave.device)
    return torch.matmul(WINDOWS[str(wave.device)], wave)


class Waves(torch.utils.data.Dataset):
    def __init__(self, read):
        self.read = read

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return windowed(self.read(index))


print(windowed(torch.ones(4).cuda()))
loader = DataLoader(Waves(print), pin_memory=True)

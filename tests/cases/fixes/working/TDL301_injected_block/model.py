import torch
from torch import nn
from torch.utils.checkpoint import checkpoint


class Net(nn.Module):
    def __init__(self, block):
        super().__init__()
        self.fc = nn.Linear(2, 2)
        self.block = block

    def forward(self, x):
        return checkpoint(self.block, self.fc(x), use_reentrant=False, preserve_rng_state=False)


def restore(path, block, device):
    model = Net(block).to(device)
    model.load_state_dict(torch.load(path))
    return model

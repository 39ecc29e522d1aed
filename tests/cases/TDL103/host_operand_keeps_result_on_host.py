import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Synthesis(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("basis", torch.ones(1, 1, 2))

    def analyse(self, x):
        return torch.sqrt(nn.functional.conv1d(x.to(device), self.basis.to(device)).cpu())

    def rebuild(self, spectrum):
        wave = nn.functional.conv_transpose1d(spectrum, self.basis)
        window = torch.ones(4)
        window = window.cuda() if spectrum.is_cuda else window
        return wave / window

    def forward(self, x):
        return self.rebuild(self.analyse(x))


print(globals()["Synthesis"]()(torch.ones(3, 1, 4)))

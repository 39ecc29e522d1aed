import torch

class Normalize(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.full((3,), 0.5))

    def forward(self, x):
        return x - self.mean

device = "cuda" if torch.cuda.is_available() else "cpu"
program = torch.export.export(Normalize().to(device), (torch.rand(2, 3, device=device),))

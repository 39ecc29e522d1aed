import torch

class Flow(torch.nn.Module):
    def forward(self, offsets):
        grid = torch.arange(64, device="cuda")  # bug
        return grid + offsets

def build_flow():
    return Flow().eval()

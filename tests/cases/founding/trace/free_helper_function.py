import torch
from torch.jit import trace

def one_hot(labels, classes):
    return torch.eye(classes).cuda()[labels]  # bug

class Conditioner(torch.nn.Module):
    def forward(self, z, labels):
        return torch.cat([z, one_hot(labels, 10)], dim=1)

inputs = (torch.randn(2, 100).cuda(), torch.tensor([1, 2]).cuda())
trace(Conditioner(), inputs).save("conditioner.pt")

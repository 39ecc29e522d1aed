# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Degree(nn.Module):
    def forward(self, adjacency):
        ones = torch.ones(3, 1, device=adjacency.device)
        return torch.mm(adjacency, ones)


adjacency = torch.tensor([[0.0, 1, 1], [1, 0, 0], [1, 0, 0]]).to_sparse()
traced = torch.jit.trace(Degree(), adjacency, check_trace=False)
traced.save("degree.pt")
print(traced(adjacency).tolist())

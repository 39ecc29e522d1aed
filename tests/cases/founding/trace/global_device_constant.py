import torch
DEVICE = torch.device("cuda")

class Residual(torch.nn.Module):
    def forward(self, adj):
        return adj + torch.eye(adj.size(0)).to(DEVICE)  # bug

ts = torch.jit.trace(Residual(), torch.rand(5, 5).to(DEVICE))
ts.save("residual.pt")

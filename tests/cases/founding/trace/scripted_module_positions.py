import torch

class Positions(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.table = torch.nn.Embedding(512, 64)

    def forward(self, x):
        pos = torch.arange(x.size(1)).to("cuda:0")  # bug
        return x + self.table(pos)

scripted = torch.jit.script(Positions())
scripted.save("positions.pt")

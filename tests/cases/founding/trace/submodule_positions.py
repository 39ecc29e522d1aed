import torch
import torch.nn as nn

class AddPosition(nn.Module):
    def forward(self, x):
        return x + torch.arange(x.size(1)).to("cuda:0")  # bug

class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.pos = AddPosition()
        self.out = nn.Linear(32, 2)

    def forward(self, x):
        return self.out(self.pos(x))

if __name__ == "__main__" and torch.cuda.is_available():
    traced = torch.jit.trace(Model().cuda(), torch.rand(1, 32).cuda())
    traced.save("model.pt")

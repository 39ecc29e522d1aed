import torch
import torch.nn as nn

class Wrapper(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.net = net

    def forward(self, x):
        x = x.cuda()  # bug
        return self.net(x)

def package(net, path):
    scripted = torch.jit.script(Wrapper(net))
    scripted.save(path)

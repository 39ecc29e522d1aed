import torch

class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

    def example_input(self):
        return torch.rand(1, 4).cuda()

net = Net().cuda()
torch.jit.trace(net, net.example_input()).save("net.pt")

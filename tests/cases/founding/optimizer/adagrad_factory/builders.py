from torch import nn, optim

def build(width):
    net = nn.Sequential(
        nn.Linear(width, 1),
        nn.Sigmoid(),
    )
    return net, optim.Adagrad(net.parameters(), lr=0.02)

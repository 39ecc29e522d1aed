from torch import nn
class Agent:
    def __init__(self):
        self.net = nn.Linear(4, 2)
    def act(self, x):
        return self.net(x.cuda())

from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

def client_update(state, device):
    net = Net().to(device)
    net.load_state_dict(state)
    return {k: v.cpu() * 0.1 for k, v in net.state_dict().items()}
class Server:
    def __init__(self, device):
        self.device = device
        self.model = Net()
    def aggregate(self, deltas):
        state = self.model.state_dict()
        for d in deltas:
            for k in state:
                state[k] = state[k] + d[k]
        self.model.load_state_dict(state)
    def test(self, x):
        return self.model(x.to(self.device)).sum().item()

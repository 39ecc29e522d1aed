# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Agent:
    def __init__(self, device):
        self.device = device
        self.policy = nn.Sequential(nn.Linear(3, 2), nn.Tanh())
        self.optimizer = torch.optim.Adam(self.policy.parameters())

    def act(self, state):
        state = torch.tensor(state).to(self.device)
        return self.policy(state).detach().numpy()


print(Agent(device).act([0.0, 1.0, 2.0]).shape)

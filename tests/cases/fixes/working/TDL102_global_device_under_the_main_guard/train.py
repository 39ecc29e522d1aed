import torch
from torch import nn

class Agent:
    def __init__(self):
        self.fc = nn.Linear(4, 2)
    def act(self, x):
        return self.fc(x.to(device))
if __name__ == "__main__":
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    print(Agent().act(torch.ones(1, 4)))

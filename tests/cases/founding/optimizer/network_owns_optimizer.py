import torch as T
import torch.nn as nn

class DeepQNetwork(nn.Module):
    def __init__(self, lr, n_inputs, n_actions):
        super().__init__()
        self.fc = nn.Linear(n_inputs, n_actions)
        self.optimizer = T.optim.Adam(self.parameters(), lr=lr)
        self.device = T.device("cuda" if T.cuda.is_available() else "cpu")
        self.to(self.device)  # bug

    def forward(self, state):
        return self.fc(state)

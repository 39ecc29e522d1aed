import torch

class DeepQNetwork(torch.nn.Module):
    def __init__(self, n_inputs, n_actions, lr):
        super().__init__()
        self.fc = torch.nn.Linear(n_inputs, n_actions)
        self.optimizer = torch.optim.Adam(self.parameters(), lr=lr)
        self.device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
        self.to(self.device)  # bug

    def forward(self, state):
        return self.fc(state.to(self.device))

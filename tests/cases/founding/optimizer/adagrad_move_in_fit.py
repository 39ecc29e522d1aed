import torch

class Learner:
    def __init__(self):
        self.net = torch.nn.Linear(300, 5)
        self.optimizer = torch.optim.Adagrad(self.net.parameters())

    def fit(self, loader, device):
        self.net = self.net.to(device)  # bug
        for x, y in loader:
            self.optimizer.zero_grad()
            torch.nn.functional.cross_entropy(self.net(x.to(device)), y.to(device)).backward()
            self.optimizer.step()

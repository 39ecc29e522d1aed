from torch import optim

class GloveTrainer:
    def __init__(self, glove, device):
        self.glove = glove
        self.device = device
        self.opt = optim.Adagrad(self.glove.parameters(), lr=0.05)
        self.glove.to(self.device)  # bug

    def step(self, pairs):
        self.opt.zero_grad()
        self.glove(pairs.to(self.device)).backward()
        self.opt.step()

class Trainer:
    def __init__(self, net, criterion, optimizer):
        self.net, self.criterion, self.optimizer = net, criterion, optimizer
        self.total_loss = 0

    def train_step(self, inputs, targets):
        self.optimizer.zero_grad()
        loss = self.criterion(self.net(inputs), targets)
        loss.backward()
        self.optimizer.step()
        self.total_loss += loss  # bug

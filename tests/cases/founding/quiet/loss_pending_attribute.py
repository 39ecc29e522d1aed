class OnlineLearner:
    def __init__(self, model, criterion, optimizer):
        self.model, self.criterion, self.optimizer = model, criterion, optimizer
        self.pending = 0

    def observe(self, pairs):
        for x, y in pairs:
            self.pending += self.criterion(self.model(x), y)
        self.flush()

    def flush(self):
        self.optimizer.zero_grad()
        self.pending.backward()
        self.optimizer.step()
        self.pending = 0

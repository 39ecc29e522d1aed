class Trainer:
    def __init__(self, model, optimizer):
        self.model, self.optimizer = model, optimizer
        self.total_loss = 0.0

    def step(self, batch):
        loss = self.model(**batch).loss
        loss.backward()
        self.optimizer.step()
        self.optimizer.zero_grad()
        return float(loss), len(batch["labels"])

    def epoch(self, loader):
        for batch in loader:
            loss, n = self.step(batch)
            self.total_loss += loss * n

class Runner:
    def __init__(self, detector, optimizer):
        self.detector = detector
        self.optimizer = optimizer
        self.epoch_loss = 0

    def run(self, loader):
        for images, targets in loader:
            loss_dict = self.detector(images, targets)
            losses = sum(loss_dict.values())
            self.optimizer.zero_grad()
            losses.backward()
            self.optimizer.step()
            self.epoch_loss += losses  # bug
        print(self.epoch_loss / len(loader))

class Trainer:
    def __init__(self, model, criterion, device):
        self.model = model.to(device)
        self.criterion = criterion
        self.device = device

    def compute_loss(self, batch):
        src, tgt = batch
        src.to(self.device)  # bug
        tgt.to(self.device)  # bug
        return self.criterion(self.model(src), tgt)

from torch.optim import AdamW

class Trainer:
    def __init__(self, model, cfg):
        self.model = model
        self.optimizer = AdamW(self.model.parameters(), lr=cfg.lr)
        self.model.to(cfg.device)  # bug

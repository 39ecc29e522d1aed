import torch

class Experiment:
    def __init__(self, config):
        self.config = config
        self.model = torch.nn.GRU(40, 128)
        self._build_optimizer()
        self._place()

    def _build_optimizer(self):
        self.optimizer = torch.optim.NAdam(self.model.parameters(), lr=self.config.lr)

    def _place(self):
        self.model = self.model.to(self.config.device)  # bug

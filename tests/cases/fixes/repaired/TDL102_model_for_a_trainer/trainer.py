import torch


class Trainer:
    def __init__(self, model, device):
        self.model = model
        self.device = device

    def run(self):
        return self.model(torch.ones(4, 3).to(self.device)).shape

import torch

class Config:
    def __init__(self):
        self.cuda = True
    @property
    def device(self):
        return torch.device("cuda" if self.cuda else "cpu")

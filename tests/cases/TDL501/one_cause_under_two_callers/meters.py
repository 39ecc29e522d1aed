import torch


class Totals:
    def __init__(self):
        self.total = torch.zeros(())

    def add(self, terms):
        for term in terms.values():
            self.total += term

import torch


class Digits:
    def __init__(self, folder):
        self.file = f"{folder}/rows.pt"
        self.prepare()
        self.rows = torch.load(self.file)

    def prepare(self):
        torch.save(torch.zeros(6, 4), self.file)

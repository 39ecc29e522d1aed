import torch
from torch.utils.data import DataLoader

class Minibatch:
    def __init__(self, rows):
        self.tokens = torch.stack(rows)

    def cuda(self):
        self.tokens = self.tokens.cuda()
        return self

def run(model, dataset):
    model.cuda()
    for sample in DataLoader(dataset, batch_size=8, collate_fn=Minibatch):
        sample.cuda()
        print(model(sample.tokens).shape)

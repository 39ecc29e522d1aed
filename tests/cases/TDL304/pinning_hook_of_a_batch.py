# gpus: 0, 1
import torch
from torch.utils.data import DataLoader

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Batch:
    def __init__(self, rows):
        self.rows = torch.stack(rows)

    def pin_memory(self):
        self.rows = self.rows.pin_memory()
        return self


def show(rows):
    for batch in DataLoader(rows, batch_size=2, collate_fn=Batch, pin_memory=True):
        print(batch.rows.to(device).sum())


print(Batch([torch.ones(3)]).rows.to(device))

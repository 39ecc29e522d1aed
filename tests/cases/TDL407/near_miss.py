import torch
from torch import nn
from torch.utils.data import DataLoader


def collate_on_gpu(rows):
    return torch.tensor(rows).cuda()


def collate(rows):
    return torch.tensor(rows)


model = nn.Linear(2, 2).cuda()
for batch in DataLoader([[1.0, 2.0]], num_workers=0, collate_fn=collate_on_gpu):
    print(model(batch))
for batch in DataLoader([[1.0, 2.0]], num_workers=1, collate_fn=collate):
    print(model(batch.cuda()))
spawning = DataLoader([[1.0, 2.0]], num_workers=1, collate_fn=collate_on_gpu, multiprocessing_context="spawn")

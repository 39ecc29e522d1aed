import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Job:
    payload: nn.Module

    def __init__(self, **fields):
        vars(self).update(fields)


def receive(job: Job):
    job.payload.to(device)
    return job


assert receive(Job(payload=nn.Linear(4, 2))).payload.weight.is_cuda

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Job:
    payload: torch.Tensor

    def __init__(self, **fields):
        vars(self).update(fields)


def receive(job: Job):
    job.payload.to(device)  # expect: TDL101
    return job


assert receive(Job(payload=torch.ones(8, 4))).payload.is_cuda  # fails: assertion

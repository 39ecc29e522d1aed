# gpus: 0, 1
import torch


def seq_mask(lens, n):
    r = torch.arange(n)
    if lens.is_cuda:
        r = r.cuda()
    return r.unsqueeze(0) < lens.unsqueeze(1)


class Trainer:
    def __init__(self):
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

    def run(self):
        print(seq_mask(torch.tensor([1, 2]).to(self.device), 3))


Trainer().run()

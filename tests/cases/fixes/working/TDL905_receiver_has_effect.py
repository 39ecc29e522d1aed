# gpus: 0, 1
import torch

samples = []


def sample(label):
    samples.append(label)
    return torch.cuda


print(sample("start").memory_cached(), samples)

# gpus: 0, 1
import numpy as np
import torch

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def accuracy(batches):
    correct = 0
    for logits, labels in batches:
        correct += (logits.to(device).argmax(1) == labels.to(device)).sum()
    return np.asarray(correct).tolist()


print(accuracy([]))

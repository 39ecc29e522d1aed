import torch


def confusion(pairs, device):
    counts = torch.zeros(2, 2)
    for label, guess in pairs:
        counts[label][guess] += 1
    return counts


print(confusion([(0, 1)], "cuda"))

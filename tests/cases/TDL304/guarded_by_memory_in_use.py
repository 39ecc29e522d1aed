# gpus: 0
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def reset_statistics(device):
    peak = torch.cuda.max_memory_allocated()
    if peak > 0:
        torch.cuda.reset_peak_memory_stats(device)


reset_statistics(device)

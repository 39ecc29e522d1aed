# not run: the source of batches is not known
import torch


def train(source, model, device):
    for rows, marks in source.get_batches():
        kept = torch.arange(2).to(device)
        model(rows[:, kept], marks)

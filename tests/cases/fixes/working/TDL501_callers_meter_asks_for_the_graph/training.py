import torch


def train(model, batches, log):
    for rows in batches:
        loss = torch.mean(model(rows) ** 2)
        loss.backward()
        log["loss"].append(loss)

import torch


def fit(model, embedder, loader, optimizer):
    for clips, target in loader:
        voices = []
        for clip in clips:
            voices.append(embedder(clip))
        loss = (model(torch.stack(voices).detach()) - target).abs().mean()
        loss.backward()
        optimizer.step()

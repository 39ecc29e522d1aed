import torch

def pretrain(encoder, decoder, batches, device):
    decoder.to(device)
    optimizer = torch.optim.Adagrad([
        {"params": encoder.parameters(), "lr": 0.001},
        {"params": decoder.parameters(), "lr": 0.01},
    ])
    encoder.to(device)  # bug
    for x in batches:
        x = x.to(device)
        optimizer.zero_grad()
        (decoder(encoder(x)) - x).abs().mean().backward()
        optimizer.step()

from torch import Tensor, nn, no_grad

def embed(encoder: nn.Module, waveform: Tensor, device: str) -> Tensor:
    encoder.to(device)
    waveform.to(device)  # bug
    with no_grad():
        features = encoder(waveform)
    return features.cpu()

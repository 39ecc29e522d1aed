from torch import Tensor, nn
from torch.nn.functional import normalize

def embed(encoder: nn.Module, waveform: Tensor, device: str) -> Tensor:
    encoder.to(device)
    waveform.to(device)  # bug
    return normalize(encoder(waveform), dim=-1)

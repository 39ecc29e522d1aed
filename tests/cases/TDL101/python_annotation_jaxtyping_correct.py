# not run: needs jaxtyping
import torch
from jaxtyping import Float
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def stage(images: Float[torch.Tensor, "batch channel height width"], encoder: nn.Module):
    encoder.to(device)
    return encoder(images.to(device))

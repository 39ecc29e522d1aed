# not run: needs jaxtyping
import torch
from jaxtyping import Float

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def stage(images: Float[torch.Tensor, "batch channel height width"]):
    images.to(device)  # expect: TDL101
    return images

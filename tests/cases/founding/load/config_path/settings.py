from dataclasses import dataclass
import torch

@dataclass
class Config:
    latent: int = 20
    weights: str = "vae.ckpt"
    device: str = "cuda" if torch.cuda.is_available() else "cpu"

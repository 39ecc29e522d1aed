# not run: it needs diffusers
import torch
from diffusers import AutoencoderKL, DiffusionPipeline, StableDiffusionPipeline
from diffusers.hooks import apply_group_offloading

device = "cuda" if torch.cuda.is_available() else "cpu"


def paint(name, is_plain):
    pipe = StableDiffusionPipeline.from_pretrained(name) if is_plain else DiffusionPipeline.from_pretrained(name)
    pipe = pipe.to(device)
    pipe("a boat", latents=torch.randn(1, 4, 8, 8))
    unet = pipe.unet
    unet(torch.randn(1, 4, 8, 8).to(device))  # expect: TDL102


def offloaded(name):
    first, second, third = (AutoencoderKL.from_pretrained(name), AutoencoderKL(), AutoencoderKL())
    first.enable_group_offload(onload_device=device)
    first(torch.ones(1, 3, 8, 8, device=device))
    apply_group_offloading(second.to(device), onload_device=device)
    second(torch.ones(1, 3, 8, 8))
    third.enable_tiling()
    third(torch.ones(1, 3, 8, 8, device=device))  # expect: TDL102

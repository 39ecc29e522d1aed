"""A helper method gets CPU tensors from its own class, which then moves the result."""

import torch


class Sampler:
    def scale_embedding(self, scale: torch.Tensor, width: int):
        assert len(scale.shape) == 1
        frequencies = torch.exp(-torch.arange(width, dtype=torch.float32))
        return scale[:, None] * frequencies[None, :]

    def __call__(self, latents, guidance):
        scale = torch.tensor(guidance).repeat(latents.shape[0])
        return latents + self.scale_embedding(scale, latents.shape[1]).to(latents.device)

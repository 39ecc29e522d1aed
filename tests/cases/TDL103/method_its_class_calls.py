"""A helper method gets CPU tensors from its own class, which then moves the result."""

import torch


class Pipeline:
    def embed(self, scale: torch.Tensor, width: int):
        assert len(scale.shape) == 1
        frequencies = torch.exp(torch.arange(width, dtype=torch.float32) * -0.1)
        return scale[:, None] * frequencies[None, :]

    def __call__(self, latents, guidance):
        scale = torch.tensor(guidance).repeat(latents.shape[0])
        return latents + self.embed(scale, latents.shape[1]).to(latents.device)

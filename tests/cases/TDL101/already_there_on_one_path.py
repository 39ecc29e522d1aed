import torch


def embed(text, device):
    if not isinstance(text, torch.Tensor):
        text = torch.tensor([ord(letter) for letter in text], device=device)
    doubled = text.repeat(2)
    doubled.to(device)
    return doubled


assert embed("ab", "cuda").is_cuda

import torch

def normalise(img):
    mean = torch.tensor([0.485, 0.456, 0.406]).to("cuda")  # bug
    return img - mean.view(1, 3, 1, 1)

def build_preprocessor(example):
    return torch.jit.trace(normalise, example)

import torch

name = "cuda" if torch.cuda.is_available() else "cpu"
assert name == "cuda"
assert torch.device(name).type == "cuda"
assert torch.ones(1).device == torch.device("cpu")

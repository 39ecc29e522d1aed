import torch


def read_weights(path, device):
    return torch.load(path, map_location="cpu")


torch.save(torch.ones(4), "weights.pt")
print(read_weights("weights.pt", "cuda").to("cuda"))

import torch


def prepare(root):
    torch.save(torch.zeros(6, 4), root + "digits/pixels.pt")


def read():
    return torch.load("digits/pixels.pt").numpy()

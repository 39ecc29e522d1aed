import torch

device = torch.device("cuda")
def set_gpu_mode(on):
    global device
    device = torch.device("cuda" if on else "cpu")

import torch

def init_gpu():
    global device
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
if device != "cpu":
    torch.cuda.manual_seed(0)

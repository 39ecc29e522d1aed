import torch

def setup(args):
    args.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

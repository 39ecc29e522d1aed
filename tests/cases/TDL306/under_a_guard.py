import torch

requested = torch.device("cuda")
workers = 0
if torch.cuda.is_available() and requested != "cpu":
    workers = 4
assert workers == 4

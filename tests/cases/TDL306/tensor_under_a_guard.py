import torch

batch = torch.ones(3)
if torch.cuda.is_available() and batch.device == "cpu":  # expect: TDL306
    batch = batch.cuda()
assert batch.is_cuda  # fails: assertion

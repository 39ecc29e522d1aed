import torch

batch = torch.ones(4, device="cuda")
assert batch.device == torch.device("cuda")  # expect: TDL306  # fails: assertion

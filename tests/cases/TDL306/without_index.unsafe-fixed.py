import torch

batch = torch.ones(4, device="cuda")
assert batch.device.type == torch.device("cuda").type  # expect: TDL306  # fails: assertion

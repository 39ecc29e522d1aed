import torch

scores = torch.ones(4, device="cuda")
on_host = scores.to("cpu")  # expect: TDL502
assert on_host.sum() == 4  # fails: assertion

import torch

scores = torch.ones(4)  # noqa: TDL101  # expect: TDL906
print(scores)

import torch

scores = torch.ones(4)  # expect: TDL906
print(scores)

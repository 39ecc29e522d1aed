import torch

outline = torch.empty(4, device="meta")
print(outline.cpu())  # expect: TDL310  # fails: NotImplementedError

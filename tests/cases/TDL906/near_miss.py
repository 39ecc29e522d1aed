import torch

torch.ones(4).sum()  # noqa
scores = torch.ones(4)  # noqa: E501, TDL902
scores.to("cuda")  # noqa: TDL101
print(scores, "# noqa: TDL101")

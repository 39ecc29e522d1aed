import torch

scores = torch.zeros(6, device="cuda")
order = torch.arange(6)
order = order.cuda()  # expect: TDL101
print(scores[order] + order)  # fails: device

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.ones(4, device=device)
penalty = scores * torch.ones(4, device=device)  # expect: TDL102  # fails: device
penalty  # reveal: Tensor(unknown: its operands are on different devices, `scores * torch.ones(4)`)
print(scores.cpu().to(device) - penalty)

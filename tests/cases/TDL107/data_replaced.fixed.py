import torch

back = torch.ones(2).cuda()
back.data = back.data.cpu()
print(back.numpy())

away = torch.ones(2)
kept = [away]
away.data = away.data.cuda()
print(kept[0].cpu().numpy())  # expect: TDL107  # fails: device

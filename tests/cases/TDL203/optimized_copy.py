import torch

latent = torch.ones(4, requires_grad=True).cuda()
optimizer = torch.optim.SGD([latent], lr=0.1)  # expect: TDL203  # fails: ValueError

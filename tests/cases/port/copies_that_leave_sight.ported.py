import functools
import operator

import numpy as np
import torch
from torch.distributions import Normal
from device_choice import best_device, unshared

depth = torch.full((2,), 3.0).to(best_device())
image = unshared(depth.cpu()).numpy()
np.clip(image, 0.0, 1.0, image)
assert depth.sum() == 6

counts = [torch.ones(2), torch.ones(2)]
total = functools.reduce(operator.iadd, (unshared(each.to(best_device())) for each in counts))
assert counts[0].sum() == 2

search = Normal(torch.zeros(1).to(best_device()), torch.ones(1).to(best_device()))
old = Normal(unshared(search.loc.cpu()), 1.0)
search.loc.add_(1)
assert old.loc == 0

rows, _ = torch.meshgrid(torch.arange(2), torch.arange(3), indexing="ij")
assert len(unshared(rows.to(best_device())).view(-1)) == 6
positions = unshared(torch.zeros(2).expand(3, -1).to(best_device()))
positions += torch.ones(3, 1).to(positions.device)

weight, master = torch.ones(1).to(best_device()).requires_grad_(), torch.zeros(1, requires_grad=True)
(slope,) = torch.autograd.grad((5 * weight).sum(), weight)
master.grad = unshared(slope.cpu())
torch.nn.utils.clip_grad_norm_([master], 1.0)
print(slope.item())

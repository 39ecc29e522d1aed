import functools
import operator

import numpy as np
import torch
from torch.distributions import Normal

depth = torch.full((2,), 3.0).cuda()
image = depth.cpu().numpy()
np.clip(image, 0.0, 1.0, image)
assert depth.sum() == 6

counts = [torch.ones(2), torch.ones(2)]
total = functools.reduce(operator.iadd, (each.cuda() for each in counts))
assert counts[0].sum() == 2

search = Normal(torch.zeros(1).cuda(), torch.ones(1).cuda())
old = Normal(search.loc.cpu(), 1.0)
search.loc.add_(1)
assert old.loc == 0

rows, _ = torch.meshgrid(torch.arange(2), torch.arange(3), indexing="ij")
assert len(rows.cuda().view(-1)) == 6
positions = torch.zeros(2).expand(3, -1).cuda()
positions += torch.ones(3, 1).cuda()

weight, master = torch.ones(1).cuda().requires_grad_(), torch.zeros(1, requires_grad=True)
(slope,) = torch.autograd.grad((5 * weight).sum(), weight)
master.grad = slope.cpu()
torch.nn.utils.clip_grad_norm_([master], 1.0)
print(slope.item())

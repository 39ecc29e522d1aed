# not run: the estimate comes from elsewhere
import elsewhere
import torch

wanted = torch.ones(4).cuda() if elsewhere.is_computed else torch.ones(4)
gap = (wanted - elsewhere.estimate().cpu()).mean()
print(gap.numpy())

import gc

import torch

x = torch.ones(2, device="cuda")
cycle = [x.untyped_storage()]
cycle.append(cycle)
del cycle
gc.collect()
assert x.is_cuda

# options: {"steps": 2}
from torch.utils.data import DataLoader
import torch
from torch import nn

loader = DataLoader(torch.ones(20, 2).unbind(), batch_size=2, num_workers=1, pin_memory=True, persistent_workers=True)
assert len(loader) == 2
for _ in range(2):
    assert [batch.is_pinned() and batch.cuda(non_blocking=True).is_cuda for batch in loader] == [True, True]

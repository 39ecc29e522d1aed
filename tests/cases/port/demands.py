import sys

import torch

assert torch.cuda.is_available(), "a GPU is needed"

if not torch.cuda.is_available():
    print("no GPU")
    sys.exit(1)


def check():
    assert torch.cuda.device_count() > 0


if torch.cuda.is_available():
    # The first card.
    device = "cuda:0"
    x = torch.ones(2).cuda()
else:
    raise RuntimeError("no GPU")
check()
print(x.to(device))

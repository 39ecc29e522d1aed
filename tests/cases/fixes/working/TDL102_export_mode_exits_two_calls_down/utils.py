import torch

import sys
def export(m):
    print(m(torch.zeros(1, 4)).shape)
    shutdown()
def shutdown():
    sys.exit(0)

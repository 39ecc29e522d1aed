from torch.jit import trace as record
import torch as th


def shift(x):
    return x + x.new_ones(4, dtype=th.get_default_dtype())  # expect: TDL302


traced = record(shift, th.ones(4, device="cuda"))
print(traced(th.ones(4)))  # fails: device

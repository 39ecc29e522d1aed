import torch as th
from torch import zeros as make_zeros

first = th.ones(3)
first = first.cuda()  # expect: TDL101
second = make_zeros(3)
second = second.to("cuda:0")  # expect: TDL101
assert first.is_cuda and second.is_cuda  # fails: assertion

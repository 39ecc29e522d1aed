from torch.nn import Linear as Dense
from torch.nn.functional import mse_loss as squared_error
import torch as th

model = Dense(4, 1)
model.eval()
total = 0
for _ in range(3):
    total += squared_error(model(th.ones(8, 4)), th.ones(8, 1)).detach()  # expect: TDL501
assert total.grad_fn is None  # fails: assertion

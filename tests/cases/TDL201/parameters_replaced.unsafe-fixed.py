import torch
from torch import nn

torch.__future__.set_overwrite_module_params_on_conversion(True)
model = nn.Linear(4, 2)
model.cuda()  # expect: TDL201
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
before = model.weight.detach().clone()
model(torch.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()
assert not torch.equal(model.weight, before)  # fails: assertion

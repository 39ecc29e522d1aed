from torch.nn import Linear as Dense
from torch.optim import AdamW as Optimizer
import torch as th

net = Dense(4, 2)
net = net.cuda()  # expect: TDL201
optimizer = Optimizer([{"params": net.parameters(), "lr": 0.1}])
net(th.ones(8, 4, device="cuda")).sum().backward()
optimizer.step()

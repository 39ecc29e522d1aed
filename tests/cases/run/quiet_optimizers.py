import torch
from torch import nn

for name in ("SGD", "Adam", "AdamW", "Adagrad", "Adamax", "ASGD", "NAdam", "RAdam", "RMSprop", "Rprop"):
    model = nn.Linear(2, 2).cuda()
    optimizer = getattr(torch.optim, name)(model.parameters(), lr=0.1)
    for _ in range(2):
        before = model.bias.clone()
        model(torch.ones(2).cuda()).sum().backward()
        optimizer.step()
        optimizer.load_state_dict(optimizer.state_dict())
        assert model.bias.grad.is_cuda and not torch.equal(before, model.bias)

import torch
from ckpt import load_ckpt
model = torch.nn.Linear(128, 10)
rms = torch.optim.RMSprop(model.parameters())
start = load_ckpt("latest.pth", model, rms)
model.cuda()  # bug
for epoch in range(start, 10):
    rms.zero_grad()
    model(torch.randn(4, 128).cuda()).square().mean().backward()
    rms.step()

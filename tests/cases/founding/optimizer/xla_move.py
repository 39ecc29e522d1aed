import torch
import torch_xla.core.xla_model as xm

def train_tpu(loader):
    model = torch.nn.Linear(784, 10)
    optimizer = torch.optim.Adam(model.parameters())
    device = xm.xla_device()
    model.to(device)  # bug
    for x, y in loader:
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(x.to(device)), y.to(device)).backward()
        xm.optimizer_step(optimizer, barrier=True)

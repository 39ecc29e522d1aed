import torch
from torchvision.models import resnet18
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = resnet18()
optimizer = torch.optim.Adam(net.parameters())
ckpt = torch.load("last.pt", map_location="cpu")
net.load_state_dict(ckpt["net"])
optimizer.load_state_dict(ckpt["optimizer"])
net = net.to(device)  # bug
net(torch.randn(2, 3, 224, 224, device=device)).mean().backward()
optimizer.step()

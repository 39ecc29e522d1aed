import torch
from model import FaceNet

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
net = FaceNet().to(device)
net = torch.nn.DataParallel(net)  # bug
net(torch.randn(8, 256, device=device))
print(net.module.embedding)

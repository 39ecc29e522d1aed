import torch
import torchvision

net = torchvision.models.alexnet().cuda().eval()
dummy = torch.randn(1, 3, 224, 224)
dummy.cuda()  # bug
with torch.no_grad():
    print(net(dummy).shape)

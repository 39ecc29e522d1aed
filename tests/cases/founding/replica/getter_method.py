import torch

class CamNet(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = torch.nn.Conv2d(3, 8, 3)

    def forward(self, img):
        maps = self.conv(img)
        self._maps = maps  # bug
        return maps.mean((2, 3))

    def get_activations(self):
        return self._maps

def heatmap(images):
    cam = torch.nn.parallel.DataParallel(CamNet()).cuda()
    cam(images)
    return cam.module.get_activations().mean(1)

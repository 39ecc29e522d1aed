# not run: needs torchvision
import sys

from PIL import Image
from torch import nn
from torchvision import transforms

steps = [transforms.Lambda(lambda pixels: pixels.cuda())]
if sys.argv[2:]:
    steps.append(transforms.Resize(8))
steps.insert(0, transforms.ToTensor())
nn.Conv2d(3, 3, 1).cuda()(transforms.Compose(steps)(Image.open(sys.argv[1])).unsqueeze(0))

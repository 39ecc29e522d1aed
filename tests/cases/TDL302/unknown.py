import torch

from elsewhere import make_model

traced = torch.jit.trace(make_model().cuda(), torch.ones(4).cuda())

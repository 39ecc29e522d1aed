import torch
from torch import nn

def make_generator(opt):
    netG = nn.Sequential(nn.Linear(opt.nz, 784), nn.Tanh())
    optimizerG = torch.optim.Adam(netG.parameters(), lr=opt.lr, betas=(0.5, 0.999))
    if opt.cuda:
        netG.cuda()  # bug
    return netG, optimizerG

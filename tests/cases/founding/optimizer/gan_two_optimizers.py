import torch
from networks import Discriminator, Generator

def build_gan(device):
    G, D = Generator(), Discriminator()
    g_opt = torch.optim.Adam(G.parameters(), betas=(0.5, 0.999))
    d_opt = torch.optim.Adam(D.parameters(), betas=(0.5, 0.999))
    G.to(device)  # bug
    D.to(device)  # bug
    return G, D, g_opt, d_opt

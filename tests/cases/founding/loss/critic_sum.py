import torch as th

def train_critic(D, G, real_batches, opt_d, device):
    d_total = 0
    for real in real_batches:
        fake = G(th.randn(len(real), 100, device=device)).detach()
        errD = D(fake).mean() - D(real.to(device)).mean()
        opt_d.zero_grad()
        errD.backward()
        opt_d.step()
        d_total = d_total + errD  # bug
    print(d_total / len(real_batches))

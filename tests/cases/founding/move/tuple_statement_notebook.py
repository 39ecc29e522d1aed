from tqdm import tqdm
import torch.nn.functional as F

def fit(net, train_dl, opt, dev):
    for xb, yb in tqdm(train_dl):
        xb.to(dev), yb.to(dev)  # bug
        F.cross_entropy(net(xb), yb).backward()
        opt.step()
        opt.zero_grad()

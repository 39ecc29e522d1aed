# not run: the model comes from another package
import torch
from torch.utils.data import DataLoader
from zoo import build


def fit(samples):
    model = torch.nn.DataParallel(build()).cuda()
    for batch in DataLoader(samples):
        picture, depth = batch["picture"], batch["depth"]
        guess = model(picture.cuda())
        (guess - depth.to(guess.device)).abs().mean().backward()  # expect: TDL102 (warning)

import torch


def poison(model, loader, args):
    for pictures, labels in loader:
        pictures = pictures.to(args.device)
        wrong = torch.remainder(labels + args.shift, 10)
        torch.nn.functional.cross_entropy(model(pictures), wrong)  # expect: TDL102 (warning)

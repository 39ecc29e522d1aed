# gpus: 0, 2
import argparse

import torch


def as_array(values):
    return values.cpu().numpy() if values.is_cuda else values.numpy()


def features(args, rows):
    gpus = torch.cuda.device_count()
    if gpus > 1 and args.is_split:
        return as_array(torch.ones(2).to(args.device) + len(rows))
    return None


print(features(argparse.Namespace(is_split=True, device="cuda"), [1, 2]))

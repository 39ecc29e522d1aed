# gpus: 0, 1
import sys

import torch


def describe_and_stop(device, dry_run):
    if dry_run:
        print("would submit a job for", device)
        sys.exit(0)


def main(device=None, dry_run=True):
    if device is None:
        device = "cuda" if torch.cuda.is_available else "cpu"
    describe_and_stop(device, dry_run)
    print(torch.ones(2, device=device).sum().item())


main()

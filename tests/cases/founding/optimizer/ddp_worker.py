import torch
from torch.nn.parallel import DistributedDataParallel as DDP
from model import build_model

def worker(local_rank, args):
    torch.cuda.set_device(local_rank)
    model = build_model(args)
    optimizer = torch.optim.AdamW(model.parameters(), lr=args.lr)
    model = DDP(model.to(local_rank), device_ids=[local_rank])  # bug
    return model, optimizer

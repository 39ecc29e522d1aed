# not run: it lists places, and holds no fault
import torch
from torch.cuda.amp import GradScaler

from elsewhere import args, model

scaler = GradScaler()  # expect: TDL901
with torch.autocast("cuda"):  # expect: TDL901
    torch.cuda.synchronize()  # expect: TDL901
if args.gpu is not None:
    model.cuda(args.gpu)
else:
    model.cuda()  # expect: TDL901
if args.cuda:
    model.cuda()


def never_called(x):
    return x.type(torch.cuda.LongTensor)  # expect: TDL901

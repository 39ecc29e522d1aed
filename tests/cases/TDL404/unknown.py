import os

from torch.nn.parallel import DistributedDataParallel as DDP

from elsewhere import make_model

model = DDP(make_model(), device_ids=[int(os.environ["LOCAL_RANK"])])

# gpus: 2
import os
import tempfile

import torch

path = os.path.join(tempfile.mkdtemp(), "run.pt")


def write_run():
    torch.save({"gpu": 0, "per_gpu_batch": 4, "mean": torch.ones(3)}, path)


write_run()
from runinfo import run  # noqa: E402

os.environ["CUDA_VISIBLE_DEVICES"] = str(run["gpu"])
x = torch.ones(3, device="cuda")
print(run["per_gpu_batch"] * torch.cuda.device_count(), x.sum().item())

# gpus: 0, 1
import torch

probes = [torch.cuda.memory_allocated, torch.cuda.memory_cached]
log = {probe.__name__: probe() for probe in probes}
print(log["memory_cached"])

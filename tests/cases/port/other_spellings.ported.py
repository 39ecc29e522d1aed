# gpus: 2
# meta: yes
import torch
from device_choice import best_device

device = torch.device(best_device(0))
CONFIG = {"train": best_device()}


class Holder:
    def __init__(self):
        self.where = best_device()


x = torch.ones(1)
with torch.cuda.device(1 if torch.cuda.is_available() else -1):
    print(x.to(best_device()))
print(x.to(best_device(1)), x.to(CONFIG["train"]), x.to(Holder().where), x.to(place := best_device()))
print(torch.nn.Linear(1, 1, device=best_device(0)).bias.device, "GPU %d" % (torch.cuda.current_device() if torch.cuda.is_available() else 0))

# gpus: 2
# meta: yes
import torch

if torch.cuda.is_available() == False:
    raise SystemExit("no GPU")
device = torch.device("cuda:0")
CONFIG = {"train": "cuda"}


class Holder:
    def __init__(self):
        self.where = "cuda"


x = torch.ones(1)
with torch.cuda.device(1):
    print(x.cuda())
print(x.to("cuda:{gpu}".format(gpu=1)), x.to(CONFIG["train"]), x.to(Holder().where), x.to(place := "cuda"))
print(torch.nn.Linear(1, 1, device=0).bias.device, "GPU %d" % torch.cuda.current_device())

# gpus: 0
# first run: save_on_gpu.py
import torch


class Inspector:
    def weight(self, path):
        state = torch.load(path, map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301  # fails: device
        return state["weight"]


print(Inspector().weight("model.pt"))

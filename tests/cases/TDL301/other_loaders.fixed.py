# not run: it downloads
import torch
from torch.hub import load_state_dict_from_url
from torch.utils import model_zoo


def restore(model, url):
    model.load_state_dict(load_state_dict_from_url(url, map_location=None if torch.cuda.device_count() else "cpu"))  # expect: TDL301
    model.load_state_dict(model_zoo.load_url(url, "weights", map_location=None if torch.cuda.device_count() else "cpu"))  # expect: TDL301
    model.load_state_dict(model_zoo.load_url(url, "weights", "cpu"))
    return torch.jit.load("scripted.pt", map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301

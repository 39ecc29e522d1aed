# not run: it downloads a file
import torch

WEIGHTS = "https://github.com/mseitzer/pytorch-fid/releases/download/fid_weights/pt_inception-2015-12-05-6726825d.pth"


def restore(model):
    model.load_state_dict(torch.hub.load_state_dict_from_url(WEIGHTS))

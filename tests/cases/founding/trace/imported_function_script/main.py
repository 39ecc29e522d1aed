import torch
from ops import smooth_labels

def package(path):
    compiled = torch.jit.script(smooth_labels)  # bug
    compiled.save(path)

package("smooth_labels.pt")

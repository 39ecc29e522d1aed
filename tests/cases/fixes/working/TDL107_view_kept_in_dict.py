# gpus: 0
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
frame = torch.zeros(3, device=device)
views = {"frame": frame.numpy()}
frame += 1
assert views["frame"].tolist() == [1, 1, 1]

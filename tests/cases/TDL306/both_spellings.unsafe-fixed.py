import torch

place = torch.ones(2).device
assert place == "cpu" or place == torch.device("cpu")
assert not (place != "cpu" and place.type != "cpu")
print(place.type == "cpu" or place.type == "mps")  # expect: TDL306
print(place.type == "cpu" and place.type == "cpu")  # expect: TDL306

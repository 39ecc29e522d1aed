import torch
from datasets.transforms import shifted
from torch.utils.data import DataLoader

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
for points in DataLoader([torch.ones(3)], collate_fn=lambda rows: shifted(torch.stack(rows))):
    print(points.to(device))

import torch

def collate(rows):
    return torch.stack(rows), len(rows)
loader = torch.utils.data.DataLoader([torch.ones(4)] * 4, batch_size=2, collate_fn=collate)

import torch


def ranked_loss(sites, weights):
    total, scale = 0, 0
    for site in sites.values():
        total = total + site["score"]
    for weight in weights:
        scale = scale + weight
    print(torch.arange(4.0) * (scale + 1))
    return torch.arange(4).index_select(0, torch.argsort(total - 1))  # expect: TDL103  # fails: device


globals()["ranked" + "_loss"]({"a": {"score": torch.rand(4).cuda()}}, [0.5])

def split_means(values):
    train = [v.item() for v in values if v.requires_grad]
    held_out = [v.item() for v in values if not v.requires_grad]
    return round(sum(train), 4), round(sum(held_out), 4)

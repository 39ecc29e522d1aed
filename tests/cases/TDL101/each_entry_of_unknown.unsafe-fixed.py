from torch import is_tensor


def by_key(batch, device):
    for key in batch:
        batch[key] = batch[key].to(device)  # expect: TDL101 (warning)
    return batch


def by_position(model, parts, device):
    for position in range(len(parts)):
        parts[position] = parts[position].to(device)  # expect: TDL101 (warning)
    return model(*parts)


def by_value(model, fields, device):
    for field in fields.values():
        field.to(device)  # expect: TDL101 (warning)
    return model(fields["pixels"])


def from_loader(model, loader, device):
    for fields in loader:
        {key: fields[key].to(device) for key in fields.keys()}  # expect: TDL101 (warning)
        model(**fields)


def tested(things, device):
    [thing.to(device) if is_tensor(thing) else thing for thing in things.values()]  # expect: TDL101 (error)

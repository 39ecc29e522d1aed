import torch


def on_each(net, rows, device_ids, output_device=None):
    if len(device_ids) < 2:
        return net(rows)
    replicas = torch.nn.parallel.replicate(net, device_ids)
    return torch.nn.parallel.gather([each(rows) for each in replicas], output_device)


print(on_each(torch.nn.Linear(4, 2), torch.ones(4), []))

# gpus: 0, 1
import torch


def as_array(values):
    return values.cpu().numpy() if values.is_cuda else values.numpy()


def as_array_by_index(values):
    if values.get_device() >= 0:
        return values.cpu().numpy()
    return values.numpy()


def shifted(values):
    if not values.is_cpu:
        return values + torch.ones_like(values)
    return values + torch.ones(2)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.ones(2).to(device)
either = torch.zeros(2).to("cuda" if torch.cuda.device_count() else "cpu") if scores.sum() > 5 else scores
print(as_array(either), as_array(scores), as_array_by_index(scores), shifted(scores).shape)

# gpus: 1
import torch

pending = []


def deferred(name):
    pending.append(name)
    return True


def flush():
    while pending:
        print("copied", pending.pop())
        torch.cuda.synchronize()


scores = torch.arange(3.0, device="cuda")
host = scores.to("cpu", non_blocking=deferred("scores"))
print(len(host.tolist()))
flush()

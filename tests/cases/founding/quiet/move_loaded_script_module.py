import torch

def serve(path, device, run_server):
    loaded = torch.jit.load(path, map_location="cpu")
    loaded.to(device)
    if device.type == "cuda":
        loaded.half()
    run_server(loaded)

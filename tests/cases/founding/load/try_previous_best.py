import torch

def warm_start(generator, cfg):
    try:
        saved = torch.load(cfg["generator_path"])  # bug
    except FileNotFoundError:
        print("starting from scratch")
    else:
        generator.load_state_dict(saved)

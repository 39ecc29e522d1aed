import torch
from settings import Config

cfg = Config()
decoder = torch.nn.Linear(cfg.latent, 784)
ckpt = torch.load(cfg.weights)  # bug
decoder.load_state_dict(ckpt["decoder"])
decoder = decoder.to(cfg.device)

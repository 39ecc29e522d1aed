# not run: needs a library whose model takes its lengths on the CPU
import torch
from model_zoo import build_model, make_loader

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = build_model("small").to(device)
for tokens, lengths in make_loader():
    print(model({"tokens": tokens.to(device), "lengths": lengths, "sizes": torch.tensor([4, 4])}))

# not run: needs a library whose model moves its own inputs
import torch
from model_zoo import build_model, make_loader

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = build_model("small").to(device)
for batch in make_loader():
    print(model(*batch))

import pickle

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scores = torch.ones(4, device=device)
with open("scores.pkl", "wb") as file:
    pickle.dump({"scores": scores.cpu(), "best": scores.max().item(), "all": scores.tolist()}, file)
torch.save(scores, "scores.pt")
message = pickle.dumps(scores)

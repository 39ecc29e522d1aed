"""Tempts a move of an uncalled model whose state is added to host tensors, in a method that also restores it."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from fed import Server, client_update
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def run(evaluate=False):
    server = Server(device)
    for r in range(2):
        server.aggregate([client_update(server.model.state_dict(), device) for _ in range(2)])
    if evaluate:
        print(server.test(torch.ones(2, 4)))
    print("done")
run()

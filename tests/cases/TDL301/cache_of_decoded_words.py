import os

import torch


class Speaker(torch.nn.Module):
    def decode(self, state):
        return state.cuda()


def words():
    if not os.path.exists("words.pt"):
        word = b"one"
        torch.save([word.decode("utf-8")], "words.pt")
        return None
    return torch.load("words.pt")


print(words(), words())

import torch


class Letter:
    def to(self, address):
        self.address = address


letter = Letter()
letter.to("cuda")
print(letter.address, torch.ones(1))

import itertools
import torch

def init_seq2seq(encoder, decoder, device):
    optimizer = torch.optim.Adadelta(itertools.chain(encoder.parameters(), decoder.parameters()))
    encoder = encoder.to(device)  # bug
    decoder = decoder.to(device)
    return encoder, decoder, optimizer

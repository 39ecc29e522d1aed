import torch


def render(vocoder, records, write):
    vocoder.eval()
    for record in records:
        channels = []
        for codes in record.channels:
            channels.append(vocoder(codes))
        print(torch.stack(channels).shape)

from torch import nn


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(4, 3, batch_first=True)

    def forward(self, lengths, sequences):
        packed = nn.utils.rnn.pack_padded_sequence(sequences, lengths, batch_first=True)
        return self.rnn(packed)[1]


ENCODERS = {}
for cls in (Encoder,):
    ENCODERS["gru"] = cls

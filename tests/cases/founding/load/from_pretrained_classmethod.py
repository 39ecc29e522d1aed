import torch
import torch.nn as nn

class Tagger(nn.Embedding):
    @classmethod
    def from_directory(cls, directory):
        payload = torch.load(f"{directory}/pytorch_model.bin")  # bug
        tagger = cls(**payload["config"])
        tagger.load_state_dict(payload["weights"])
        return tagger

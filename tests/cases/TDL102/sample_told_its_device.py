# not run: the buffer is another library's
import torch
from rehearsal import Learner


class Rehearser(Learner):
    def observe(self):
        labels, logits = self.buffer.get_data(8, device=self.device)
        chosen = torch.zeros(8, dtype=torch.bool, device=self.device)
        labels = labels.to(self.device)
        return labels, torch.cat([logits, chosen])

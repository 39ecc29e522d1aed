import torch


class HostMemory:
    def memory_cached(self):
        return 0


cuda = torch.cuda if torch.cuda.is_available() else HostMemory()

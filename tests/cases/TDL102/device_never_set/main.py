import hardware
from torch import nn

if __name__ == "__main__":
    print(nn.Linear(4, 1)(hardware.ones(2, 4)))

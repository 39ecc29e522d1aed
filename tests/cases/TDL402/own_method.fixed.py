from torch import nn


class Net(nn.Module):
    def describe(self):
        return "a net"


model = nn.DataParallel(Net())
print(model.module.describe())  # expect: TDL402  # fails: AttributeError

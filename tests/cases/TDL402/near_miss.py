from torch import nn


class Forwarding(nn.DataParallel):
    def __getattr__(self, name):
        try:
            return super().__getattr__(name)
        except AttributeError:
            return getattr(self.module, name)


model = nn.DataParallel(nn.Linear(4, 2).cuda())
model.eval()
print(model.module.out_features, model.training, model.device_ids, list(model.parameters()))
print(Forwarding(nn.Linear(4, 2).cuda()).out_features)

import torch
from torch import nn
from device_choice import best_device, unshared


class Keeper:
    def keep(self, model):
        self.weights = {name: unshared(each.detach().cpu()) for name, each in model.state_dict().items()}


def on_host(tree):
    if isinstance(tree, dict):
        return {key: on_host(each) for key, each in tree.items()}
    return unshared(tree.to("cpu")) if torch.is_tensor(tree) else tree


def step():
    optimizer.zero_grad()
    net(torch.arange(4.0).view(4, 1).to(best_device())).square().sum().backward()
    optimizer.step()


net, keeper, seen = nn.Sequential(nn.BatchNorm1d(1), nn.ReLU(inplace=True)).to(best_device()), Keeper(), []
net[0].register_forward_hook(lambda layer, inputs, output: seen.append(unshared(output.detach().cpu())))
optimizer = torch.optim.Adam(net.parameters(), lr=0.1)
step()
keeper.keep(net)
mean, moments = unshared(net[0].running_mean.cpu()).numpy(), on_host(optimizer.state_dict())
step()
assert keeper.weights["0.weight"].item() != net[0].weight.cpu().item()
assert mean[0] != net[0].running_mean.item()
assert moments["state"][0]["exp_avg"].item() != optimizer.state[net[0].weight]["exp_avg"].item()
assert seen[0].min() < 0
print(len(seen))

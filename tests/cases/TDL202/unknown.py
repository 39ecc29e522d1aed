from torch import nn

from elsewhere import make_optimizer, saved_state

model = nn.Linear(4, 2)
optimizer = make_optimizer()
optimizer.load_state_dict(saved_state())
model.cuda()
optimizer.step()

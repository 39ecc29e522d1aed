from parts import Net, make_batch

net = Net()
net.cuda()
batch = make_batch()
batch = batch.cuda()  # expect: TDL101
assert batch.is_cuda  # fails: assertion

cuda = False
batch_size = 4

import os

os.environ["CUDA_VISIBLE_DEVICES"] = "0"
BATCH_SIZE = 32

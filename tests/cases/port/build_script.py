# not run: it compiles a kernel
import torch
from setuptools import setup

sources = ["op.cpp"]
if torch.cuda.is_available():
    sources.append("op.cu")
    with_cuda = True
setup(name="op")

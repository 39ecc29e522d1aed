from helpers.torch import *

from .options import options

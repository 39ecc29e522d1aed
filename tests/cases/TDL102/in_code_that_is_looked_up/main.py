import sys

import parts

print(getattr(parts, sys.argv[1] if sys.argv[9:] else "SPARE".lower())())

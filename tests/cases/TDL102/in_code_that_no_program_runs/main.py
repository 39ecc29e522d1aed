from parts import double

print(double(2))

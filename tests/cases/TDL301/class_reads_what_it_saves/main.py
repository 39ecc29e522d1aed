# not run: nothing in the program names the files
from statistics_of_inputs import Counts, Mean

print(Mean().cuda(), Counts())

"""The facts that make a fix safe, and the code that a fix may name.

Either the edit does nothing wherever the program worked, or every use of what it changes is in sight. Each proof
states what it requires, and what cannot be proved is unsafe.
"""

"""What each process of a trial run needs before torch, and without it: the plan, the journal and the scratch copy."""

"""What the operator table is made from: signatures, sample calls and probes."""

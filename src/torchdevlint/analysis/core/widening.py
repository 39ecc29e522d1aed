"""Where the analysis stops telling things apart, so that it ends. No code can use up a limit for other code."""

# Calls
DEEPEST_CALL = 12
DEEPEST_LONG_CALL = 2  # outside a program. Each callee has a run of its own, which sees as far again
LONG_FUNCTION = 100  # instructions
SHORT_CALL = 8  # a function that takes no more statements than this costs less to follow than to remember
REPEATED_STEPS = 40  # once a call site has taken these, it is not followed again for the same kind of input
MOST_RETURNS = 200  # each exit keeps a copy of all that changed before it

# Loops. Within a second pass no loop gets another, so that nesting adds and does not multiply.
MOST_UNROLLED = 6
MOST_NESTED_PASSES = 36

# Values
LARGEST_PLAIN_VALUE = 120  # constants and names in an expression
MOST_PLAIN_CALLS = 200  # in such an expression inside a function

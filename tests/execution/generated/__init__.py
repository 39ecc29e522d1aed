"""Random small programs, and the judging of our findings and fixes on them by running them."""

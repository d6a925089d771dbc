"""Random streams, the decision call, the batch runner and the compiler. Knows no game."""

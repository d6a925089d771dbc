"""Training a self-taught bot."""

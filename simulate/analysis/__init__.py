"""Statistics. Arrays in, numbers with intervals out."""

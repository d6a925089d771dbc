"""Settings and card tables, and how they become the record that the kernel reads."""

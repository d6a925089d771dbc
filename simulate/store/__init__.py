"""Result folders: write and load."""

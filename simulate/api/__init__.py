"""The public calls. `simulate/__init__.py` exports them; each command is one of these."""

"""`simulate review`: the designer's questions asked together, of a panel of bots."""

"""`playtests`: a record of real games beside the simulation."""

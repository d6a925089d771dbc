"""What runs inside the games that users write: `g`, `view`, and the steps that the engine calls."""

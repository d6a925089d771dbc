"""What runs inside the games that users write: `g`, `view`, and the cards' effects."""

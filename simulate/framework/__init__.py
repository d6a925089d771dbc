"""What games share: definitions, card tables, effect words, items and report views, and finding bots."""

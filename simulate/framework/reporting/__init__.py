"""What a game declares for replays, reports and studies. None of it is compiled."""

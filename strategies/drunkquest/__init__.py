"""The built-in bots for DrunkQuest."""

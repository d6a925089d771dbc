"""From the command of a run to that of one of its games."""

from simulate import shell

NOT_FOR_ONE_GAME = ("-n", "--precision", "--detail")


def replay_options(command: str) -> list[str]:
    """The game and the options of a `simulate run` command, less those that `replay` does not take."""
    words, kept = iter(shell.words_of(command)[2:]), []
    for word in words:
        if word in NOT_FOR_ONE_GAME:
            next(words)
        else:
            kept.append(word)
    return kept

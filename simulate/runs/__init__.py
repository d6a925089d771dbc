"""Playing into a result folder, and what is done with one: run, resume, replay, report, bench."""

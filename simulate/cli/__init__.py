"""The commands: parse, call the library, print. Nothing heavy is imported until a command runs."""

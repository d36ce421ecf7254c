"""The commands: options in, results out. Heavy libraries load inside each command."""

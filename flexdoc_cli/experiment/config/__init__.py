"""What a config may say, and how its files are read."""

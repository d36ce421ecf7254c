"""Files that appear whole, and folders in which nothing of the user's is lost."""

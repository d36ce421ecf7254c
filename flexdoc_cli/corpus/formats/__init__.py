"""One reader per file format. Each imports its library when it is first used."""

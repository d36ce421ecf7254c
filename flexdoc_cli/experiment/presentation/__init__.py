"""What a report says: words, tables and charts made from stored results."""

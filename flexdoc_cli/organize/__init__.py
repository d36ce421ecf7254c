"""The workflows for a user's own documents: organize, assign, search and topics."""

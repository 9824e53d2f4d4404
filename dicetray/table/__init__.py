"""What is going on at the table, and its storage. No Qt."""

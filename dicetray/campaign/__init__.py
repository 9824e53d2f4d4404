"""What is going on at the table: its state, the commands that change it, and its storage."""

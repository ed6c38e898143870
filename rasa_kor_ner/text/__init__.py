"""Korean itself, and the files that users keep it in."""

"""To-do and packing lists."""

"""Checklists, such as the to-do and packing lists."""

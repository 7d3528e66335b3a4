"""The fault runs, and the search for what grows in memory."""

"""Travel advice from Wikivoyage."""

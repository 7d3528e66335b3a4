"""Wikivoyage, which the sights and the travel guide share. Its text is CC BY-SA."""

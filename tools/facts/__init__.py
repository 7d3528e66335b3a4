"""The operator's own facts."""

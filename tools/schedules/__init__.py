"""Daily briefings and reminders."""

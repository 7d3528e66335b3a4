"""Running the bot from LINE: staff edit its facts, see its week, and hear of shortages."""

"""The cards that staff see, and the offer of staff that guests see."""

"""The weather cards."""

"""The weather now, forecasts, comparisons and past years' averages."""

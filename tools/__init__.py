"""The tools that the model and buttons can call, with a package for each feature."""

"""The pytest entry point: declares the options, and loads the rest on use."""

"""The commands: setting up a working folder, and keeping the notebooks fresh."""
